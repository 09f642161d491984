import { setOf } from "../paper/collections.js";
import type { SectionKind } from "../paper/paper.js";
import type { Block, Draft } from "./draft.js";
import { isReferencesHeading, mainSectionKind } from "./headings.js";
import { child, elements, findAll, plainText, textWhere, type Element, type Node } from "./xml/element.js";
import { prose } from "./xml/prose.js";

const SECTIONS = setOf("sec ack app boxed-text abstract");
const FLOATS = setOf("fig table-wrap supplementary-material media");
/** Containers of paragraphs. Inside a paragraph, they break it. */
const CONTAINERS = setOf("p list list-item disp-quote def-list def-item def statement speech verse-group");
const GROUPS = setOf("fig-group table-wrap-group app-group floats-group floats-wrap caption");
const BLURBS = setOf("toc teaser graphical precis short web-summary");

/** Reads one `<article>` of any version of JATS or the NLM tag sets. Sub-articles are left out. */
export function readJats(article: Element): Draft {
  const meta = child(article, "front", "article-meta");
  const ids = elements(meta, "article-id").filter((id) => id.attributes["specific-use"] !== "version");
  const abstracts = elements(meta, "abstract").filter((one) => !BLURBS.has(one.attributes["abstract-type"] ?? ""));
  const body = contentOf(child(article, "body"), 0);
  const opening: Block[] =
    body[0]?.role === "paragraph" &&
    !body.some((block) => block.kind === "INTRODUCTION") &&
    body.some((block) => block.role === "heading")
      ? [{ role: "heading", text: "", level: 1, kind: "INTRODUCTION" }]
      : [];
  const firstHeading = opening.length > 0 ? body.findIndex((block) => block.role === "heading") : 0;
  const rest = elements(article).filter(({ name }) => name === "back" || GROUPS.has(name));
  return {
    doi: textWhere(ids, "pub-id-type", "doi"),
    pmid: textWhere(ids, "pub-id-type", "pmid"),
    pmcid: textWhere(ids, "pub-id-type", "pmcid", "pmc"),
    date: elements(meta, "pub-date")
      .map((date) => plainText(child(date, "year")))
      .filter(Boolean)
      .sort()[0],
    licence: licenceOf(meta),
    blocks: [
      { role: "title", text: prose(child(meta, "title-group", "article-title")?.children) },
      ...abstracts.flatMap((abstract) => blocksOf(abstract, 0)),
      ...opening,
      ...body.map((block, index) => (index < firstHeading ? { ...block, level: 1 } : block)),
      ...(body.some((block) => block.role === "paragraph") ? rest.flatMap((part) => contentOf(part, 0)) : []),
    ],
  };
}

function licenceOf(meta: Element | undefined): string | undefined {
  const [licence] = findAll(meta, "license");
  const links = licence ? [licence, ...findAll(licence, "ext-link")] : [];
  const address = links.map(({ attributes }) => attributes["xlink:href"] ?? attributes["rdf:resource"]).find(Boolean);
  return address ?? (plainText(child(licence, "license_ref")) || plainText(licence));
}

/** A figure or table inside a paragraph comes after it, so that the prose is unbroken. */
function contentOf(parent: Element | undefined, level: number): Block[] {
  const blocks: Block[][] = [];
  const floats: Block[][] = [];
  let run: Node[] = [];
  const flush = (): void => {
    // Text belongs in a <p>, but files have it bare in <abstract> and <body> too.
    const isProse = parent?.name === "p" || run.some((node) => typeof node === "string" && node.trim() !== "");
    const text = isProse ? prose(run) : "";
    // eLife closes abstracts and captions with a paragraph that holds only their own DOI.
    if (text !== "" && !/^DOI: ?\S+$/.test(text)) blocks.push([{ role: "paragraph", text, level }]);
    blocks.push(floats.splice(0).flat());
    run = [];
  };
  for (const node of parent?.children ?? []) {
    if (typeof node === "string") run.push(node);
    else if (CONTAINERS.has(node.name) || (SECTIONS.has(node.name) && parent?.name !== "p")) {
      flush();
      blocks.push(blocksOf(node, level));
    } else if (node.name !== "title" && node.name !== "label") {
      const floated = blocksOf(node, level);
      floats.push(floated);
      run.push(floated.length > 0 ? " " : node);
    }
  }
  flush();
  return blocks.flat();
}

function blocksOf(element: Element, level: number): Block[] {
  if (CONTAINERS.has(element.name) || GROUPS.has(element.name)) return contentOf(element, level);
  if (FLOATS.has(element.name)) return [captionOf(element, level)];
  if (!SECTIONS.has(element.name)) return [];
  const text = prose((child(element, "title") ?? child(element, "caption", "title"))?.children);
  if (isReferencesHeading(text)) return [];
  return [
    { role: "heading", text, level: level + 1, kind: kindOf(element, text, level) },
    ...contentOf(element, level + 1),
  ];
}

function kindOf(section: Element, title: string, level: number): SectionKind | undefined {
  if (section.name === "abstract") return "ABSTRACT";
  return level === 0 ? (mainSectionKind(section.attributes["sec-type"] ?? "") ?? mainSectionKind(title)) : undefined;
}

function captionOf(float: Element, level: number): Block {
  const caption = child(float, "caption");
  const paragraphs = contentOf(caption, level).filter((block) => block.role === "paragraph");
  const lines = [prose(child(caption, "title")?.children), ...paragraphs.map((block) => block.text)].filter(Boolean);
  const label = prose(child(float, "label")?.children).replace(/[.:]$/, "");
  return { role: "caption", text: (label && lines.length > 0 ? `${label}. ` : "") + lines.join("\n"), level };
}
