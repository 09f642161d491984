import type { Name } from "../../paper/annotations.js";
import { at } from "../../paper/collections.js";
import { normaliseName } from "../../paper/normaliseName.js";
import type { WordRange } from "../encode.js";
import { findAbbreviations, wording } from "../findAbbreviations.js";
import type { Word } from "../segment.js";
import type { Lexicon } from "./lexicon.js";
import type { TaggedName } from "./tagNames.js";

export interface IdentifiedName extends Name, WordRange {
  readonly index: number;
}

/**
 * Gives each name its identity across papers: the lexicon's concept, or else its normalised spelling.
 * A short form stands for what this paper says that it does. No other paper has a say, so the order
 * of ingestion cannot matter.
 */
export function identifyNames(
  words: readonly Word[],
  names: readonly TaggedName[],
  lexicon: Lexicon,
): IdentifiedName[] {
  const definitions = findAbbreviations(words).map(
    ({ short, long }) => [wording(words, short), wording(words, long)] as const,
  );
  const longForms = new Map<string, string>();
  for (const [short, long] of definitions.toReversed()) longForms.set(normaliseName(short, "GENE"), long); // the first stands
  return names.map(({ first, last, type, text }, index) => {
    const long = /\p{Lu}/u.test(text) || type === "GENE" ? longForms.get(normaliseName(text, "GENE")) : undefined;
    const key = normaliseName(long ?? text, type);
    const concept = lexicon.conceptOf(type, key);
    return {
      index,
      first,
      last,
      span: [at(words, first).start, at(words, last).end],
      sentence: at(words, first).sentence,
      type,
      entity: concept?.id ?? `${type}:${key}`,
      key: concept?.key ?? key,
    };
  });
}
