import type { EntityType } from "../paper/annotations.js";
import { append } from "../paper/collections.js";
import type { DictionaryTerm } from "../paper/dictionary.js";
import { brokenLine, type NumberedLine } from "./numberedLines.js";

const TYPES: Record<string, EntityType | undefined> = {
  PR: "GENE",
  CHEBI: "CHEMICAL",
  CL: "CELL_TYPE",
  UBERON: "ANATOMY",
  NCBITaxon: "ORGANISM",
  MONDO: "DISEASE",
  DOID: "DISEASE",
  "GO cellular_component": "CELL_COMPONENT",
  "GO biological_process": "PROCESS",
};

export const OBO_ONTOLOGIES = [...new Set(Object.keys(TYPES).map((name) => name.split(" ")[0]))];

/** Real files leave quotes unescaped, so a synonym runs to the last quote before its scope. */
const SYNONYM = /^"(.*)"\s+(EXACT|BROAD|NARROW|RELATED)\b|^"(.*)"\s*(?:\[.*)?$/;

const unescape = (value: string): string =>
  value.replace(/\\(.)/g, (_, character: string) => ("nWt".includes(character) ? " " : character));

/** The live terms of an OBO file that are of one of our types, with their exact synonyms. */
export async function* readObo(lines: AsyncIterable<NumberedLine>): AsyncGenerator<DictionaryTerm> {
  let stanza: { start: NumberedLine; tags: Map<string, string[]> } | undefined;
  const finished = (): DictionaryTerm[] => {
    if (stanza?.start.text !== "[Term]") return [];
    const all = (tag: string): string[] => stanza?.tags.get(tag) ?? [];
    const [[id], [label]] = [all("id"), all("name")];
    if (!id) throw brokenLine(stanza.start, "the term that starts here has no id");
    const [prefix = ""] = id.split(":");
    const type = TYPES[prefix] ?? TYPES[`${prefix} ${all("namespace")[0] ?? ""}`];
    if (!type || !label || all("is_obsolete")[0] === "true") return [];
    return [{ id, type, label, synonyms: all("synonym"), formerIds: all("alt_id") }];
  };
  for await (const numbered of lines) {
    const line = { ...numbered, text: numbered.text.trim() };
    if (line.text === "" || line.text.startsWith("!")) continue;
    if (/^\[\w+\]$/.test(line.text)) {
      yield* finished();
      stanza = { start: line, tags: new Map() };
      continue;
    }
    const [, tag, rest = ""] = /^([\w-]+):\s*(.*)$/s.exec(line.text) ?? [];
    if (!tag) throw brokenLine(line, 'expected "tag: value"');
    const value = tag === "synonym" ? exactSynonym(line, rest) : rest.replace(/\s+!\s.*|\s+\{\w+=.*\}$/, "");
    if (stanza && value) append(stanza.tags, tag, unescape(value));
  }
  yield* finished();
}

function exactSynonym(line: NumberedLine, value: string): string | undefined {
  const match = SYNONYM.exec(value);
  if (!match) throw brokenLine(line, "the synonym is not in quotes");
  return match[2] === "EXACT" ? match[1] : undefined;
}
