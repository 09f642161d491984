import { ENTITY_TYPES, type EntityType } from "../../paper/annotations.js";
import { sumBy } from "../../paper/collections.js";
import { indicesOf, scoreOf, type EncodedWord, type Encoding, type WordRange } from "../encode.js";
import { findAbbreviations, isJoined, wording } from "../findAbbreviations.js";
import { isCredit } from "./isCredit.js";
import type { Lexicon, Precedent } from "./lexicon.js";
import { possibleNames } from "./possibleNames.js";

export interface TaggedName extends WordRange {
  readonly type: EntityType;
  readonly text: string;
}

/** How far a span's score is drawn towards that of the same wording elsewhere in the paper. */
const CONSISTENCY = 0.7;
/** The tagger's score counts for as much as this many training articles that have the wording. */
const TAGGER_WEIGHT = 2;

/**
 * The names in reading order. Names of one type never overlap; those of different types may. A span that the
 * tagger doubts can still be a name by the training articles' usage, or by what its own paper says that it is.
 */
export function tagNames(encoding: Encoding, lexicon: Lexicon, threshold: number): TaggedName[] {
  const { words } = encoding;
  const genes = declaredGenes(words, lexicon);
  const longForms = new Map(
    findAbbreviations(words).map(({ short, long }) => [wording(words, short), wording(words, long)]),
  );
  const groups = possibleNames(
    encoding,
    (text) => longForms.has(text) || genes.has(text) || lexicon.precedentsOf(text).length > 0,
  );
  // What other papers meant by a short form is no evidence where this one defines it.
  const precedents = new Map(
    [...groups.keys()].map((text) => [text, longForms.has(text) ? [] : lexicon.precedentsOf(text)]),
  );

  return ENTITY_TYPES.flatMap((type) => {
    const scoresOf = (text: string): number[] => {
      const own = (groups.get(text) ?? []).map((span) => scoreOf(span, type));
      const usual = sumBy(own, (score) => score) / own.length;
      const usage = (precedents.get(text) ?? []).filter((precedent) => precedent.type === type);
      return own.map((score) => raisedBy(usage, (1 - CONSISTENCY) * score + CONSISTENCY * usual));
    };
    const scored = [...groups].flatMap(([text, group]) => {
      const long = longForms.get(text);
      const declared = type === "GENE" && genes.has(text) ? threshold : 0;
      const [least, scores] = [long === undefined ? declared : (scoresOf(long)[0] ?? 0), scoresOf(text)];
      return group
        .map(({ first, last }, index) => ({ first, last, text, score: Math.max(least, scores[index] ?? 0) }))
        .filter((name) => name.score >= threshold && !isCredit(words, name));
    });
    const taken = new Set<number>();
    return scored
      .sort((a, b) => b.score - a.score)
      .flatMap(({ first, last, text }) => {
        const indices = indicesOf([{ first, last }]);
        if (indices.some((index) => taken.has(index))) return [];
        for (const index of indices) taken.add(index);
        return [{ first, last, type, text }];
      });
  }).sort((a, b) => a.first - b.first || b.last - a.last);
}

function raisedBy(usage: readonly Precedent[], score: number): number {
  const [named, seen] = [sumBy(usage, (one) => one.named), sumBy(usage, (one) => one.seen)];
  return Math.max(score, (TAGGER_WEIGHT * score + named) / (TAGGER_WEIGHT + seen));
}

/** The symbols that the paper calls a gene or a protein somewhere, as in "the MDM4 protein". */
function declaredGenes(words: readonly EncodedWord[], lexicon: Lexicon): Set<string> {
  const symbols = words.filter(
    ({ text }, index) =>
      /^(?:gene|protein|kinase|mRNA)$/.test(words[index + 1]?.text ?? "") &&
      /^(?=.{3,8}$)\p{L}+[\p{Lu}\d][\p{L}\d]*$/u.test(text) &&
      !isJoined(words, index) &&
      lexicon.precedentsOf(text).every(({ type }) => type === "GENE"),
  );
  return new Set(symbols.map(({ text }) => text));
}
