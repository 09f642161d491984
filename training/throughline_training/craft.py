"""Reads the annotations of an upstream CRAFT checkout, as character offsets into articles/txt."""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

Span = tuple[int, int]
Mention = tuple[Span, ...]

NAME_ONTOLOGIES = {
    "GENE": "PR",
    "CHEMICAL": "CHEBI",
    "CELL_TYPE": "CL",
    "ANATOMY": "UBERON",
    "ORGANISM": "NCBITaxon",
    "DISEASE": "MONDO",
    "CELL_COMPONENT": "GO_CC",
    "PROCESS": "GO_BP",
}


@dataclass(frozen=True)
class Coreference:
    chains: list[list[Mention]]
    markables: list[Mention]  # noun phrases, whether in a chain or not
    nonreferential: list[Mention]


@dataclass(frozen=True)
class Name:
    span: Span
    concept: str
    label: str


@dataclass(frozen=True)
class Syntax:
    tags: list[tuple[Span, str]]
    constituents: list[tuple[Span, str]]


def article_ids(craft: Path, split: str) -> list[str]:
    return (craft / "articles" / "ids" / f"craft-ids-{split}.txt").read_text().split()


def text_file(craft: Path, article: str) -> Path:
    return craft / "articles" / "txt" / f"{article}.txt"


def spans_of(annotation: ElementTree.Element) -> Mention:
    return tuple(sorted((int(s.attrib["start"]), int(s.attrib["end"])) for s in annotation.findall("span")))


def read_coreference(craft: Path, article: str) -> Coreference:
    root = ElementTree.parse(craft / "coreference-annotation" / "knowtator-2" / f"{article}.xml")
    spans = {node.attrib["id"]: spans_of(node) for node in root.iter("annotation")}

    def of_class(name: str) -> list[Mention]:
        return [spans_of(node) for node in root.iterfind(f".//annotation/class[@id='{name}']/..")]

    members: dict[str, list[Mention]] = {}
    for space in root.iter("graph-space"):
        annotation_at = {node.attrib["id"]: node.attrib["annotation"] for node in space.iter("vertex")}
        for link in space.iterfind("triple[@property='Coreferring strings']"):
            chain, member = (annotation_at[link.attrib[end]] for end in ("subject", "object"))
            members.setdefault(chain, []).append(spans[member])
    chains = [sorted(set(chain)) for chain in members.values() if len(set(chain)) > 1]
    return Coreference(chains, of_class("Noun Phrase"), of_class("Nonreferential pronoun"))


def read_names(craft: Path, article: str, name_type: str) -> list[Name]:
    """The continuous concept annotations of one type."""
    ontology = NAME_ONTOLOGIES[name_type]
    inside = (
        f"MONDO_without_genotype_annotations/knowtator-2/{article}.xml"
        if ontology == "MONDO"
        else f"{ontology}/knowtator/{article}.txt.knowtator.xml"
    )
    root = ElementTree.parse(craft / "concept-annotation" / ontology / inside)
    # Knowtator 1 keeps an annotation's class in an element of its own. Knowtator 2 has it inside.
    classes = {node.attrib["id"]: node[0] for node in root.iter("classMention")}
    names = []
    for node in root.iter("annotation"):
        spans, concept = spans_of(node), classes.get(node[0].attrib["id"], node[0])
        if len(spans) == 1:
            label = concept.attrib.get("label", concept.text or "").strip("'")
            names.append(Name(spans[0], concept.attrib["id"].split("/")[-1].replace("MONDO_", "MONDO:"), label))
    return names


def read_tokens(craft: Path, article: str) -> list[Span]:
    """The gold tokens, which are the treebank's leaves less its empty elements."""
    text = text_file(craft, article).read_text("utf-8")
    table = craft / "structural-annotation" / "dependency" / "conllu" / f"{article}.conllu"
    tokens = [(0, 0)]
    for form in re.findall(r"^\d+\t([^\t]+)", table.read_text("utf-8"), re.MULTILINE):
        start = text.index(form, tokens[-1][1])
        tokens.append((start, start + len(form)))
    return tokens[1:]


def read_syntax(craft: Path, article: str) -> Syntax:
    tokens = read_tokens(craft, article)
    trees = (craft / "structural-annotation" / "treebank" / "penn" / f"{article}.tree").read_text("utf-8")
    syntax = Syntax([], [])
    unclosed: list[tuple[str, int]] = []
    for step in re.finditer(r"\((?P<tag>[^\s()]+) [^()]+\)|\((?P<label>[^\s()]*)|\)", trees):
        done = len(syntax.tags)
        if step["tag"]:
            if step["tag"] != "-NONE-":
                syntax.tags.append((tokens[done], step["tag"]))
        elif step["label"] is not None:
            unclosed.append((re.split("[-=]", step["label"])[0], done))
        else:
            label, first = unclosed.pop()
            if first < done:
                syntax.constituents.append(((tokens[first][0], tokens[done - 1][1]), label))
    if len(syntax.tags) != len(tokens):
        raise ValueError(f"{article}: the treebank has {len(syntax.tags)} leaves for {len(tokens)} tokens")
    return syntax
