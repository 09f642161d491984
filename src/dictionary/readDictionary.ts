import { groupBy, maxBy } from "../paper/collections.js";
import type { Dictionary, DictionaryEntry, DictionaryTerm } from "../paper/dictionary.js";
import { InputError } from "../paper/errors.js";
import { normaliseName } from "../paper/normaliseName.js";
import { numberedLines, type NumberedLine } from "./numberedLines.js";
import { isGeneTableHeader, readGeneTable } from "./readGeneTable.js";
import { OBO_ONTOLOGIES, readObo } from "./readObo.js";

/** People put a title or a note above a table's header. */
const LAST_HEADER_LINE = 20;

/** Reads a whole OBO, HGNC or MGI file, told apart by content, or throws at its first broken line. */
export async function readDictionary(bytes: ReadableStream<Uint8Array>): Promise<Dictionary> {
  const terms: DictionaryTerm[] = [];
  for await (const term of termsOf(numberedLines(bytes))) terms.push(term);
  // An ontology imports terms from others. Its own are the most numerous.
  const own = maxBy(
    groupBy(terms, (term) => term.id.split(":")[0] ?? ""),
    ([, group]) => group.length,
  );
  if (!own) {
    throw new InputError(
      "UNKNOWN_FORMAT",
      `The file has no terms of HGNC, MGI (both tab-separated) or, as OBO, ${OBO_ONTOLOGIES.join(", ")}.`,
    );
  }
  return { name: own[0], termCount: own[1].length, ...entriesOf(own[1]) };
}

async function* termsOf(lines: AsyncGenerator<NumberedLine>): AsyncGenerator<DictionaryTerm> {
  for await (const line of lines) {
    if (isGeneTableHeader(line.text)) yield* readGeneTable(line, lines);
    else if (/^(?:format-version:|\[Term\])/.test(line.text.trim())) yield* readObo(startingWith(line, lines));
    else if (line.number >= LAST_HEADER_LINE) return;
  }
}

async function* startingWith<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}

/** An official name outranks synonyms. A name that several terms have at the same rank goes to none. */
function entriesOf(terms: readonly DictionaryTerm[]): Pick<Dictionary, "entries" | "ambiguousCount"> {
  const owners = new Map<string, DictionaryTerm | null>();
  const keyOf = ({ type }: DictionaryTerm, name: string): string => `${type}:${normaliseName(name, type)}`;
  const ranks = [
    (term: DictionaryTerm) => [term.id, keyOf(term, term.label)],
    (term: DictionaryTerm) => [...term.formerIds, ...term.synonyms.map((name) => keyOf(term, name))],
  ];
  for (const keysOf of ranks) {
    const claims = new Map<string, DictionaryTerm | null>();
    for (const term of terms) {
      for (const key of keysOf(term)) claims.set(key, claims.has(key) && claims.get(key)?.id !== term.id ? null : term);
    }
    for (const [key, term] of claims) if (!owners.has(key)) owners.set(key, term);
  }
  const entries: DictionaryEntry[] = [];
  for (const [key, term] of owners) if (term) entries.push({ key, concept: term.id, label: term.label });
  return { entries, ambiguousCount: owners.size - entries.length };
}
