import { ENTITY_TYPES, type EntityType } from "../../paper/annotations.js";
import { groupBy, sumBy } from "../../paper/collections.js";
import { indicesOf, scoreOf, type Encoding, type WordRange } from "../encode.js";
import { wording } from "../findAbbreviations.js";

export interface TaggedName extends WordRange {
  readonly type: EntityType;
  readonly text: string;
}

/** How far a span's score is drawn towards that of the same wording elsewhere in the paper. */
const CONSISTENCY = 0.5;

/** The names in reading order. Names of one type never overlap; those of different types may. */
export function tagNames({ words, spans }: Encoding, threshold: number): TaggedName[] {
  const named = spans.filter((span) => ENTITY_TYPES.some((type) => scoreOf(span, type) >= 0.02));
  const groups = [...groupBy(named, (span) => wording(words, span))];
  return ENTITY_TYPES.flatMap((type) => {
    const scored = groups.flatMap(([text, group]) => {
      const usual = sumBy(group, (span) => scoreOf(span, type)) / group.length;
      return group.map((span) => ({
        span,
        text,
        score: (1 - CONSISTENCY) * scoreOf(span, type) + CONSISTENCY * usual,
      }));
    });
    const taken = new Set<number>();
    return scored
      .filter(({ score }) => score >= threshold)
      .sort((a, b) => b.score - a.score)
      .flatMap(({ span, text }) => {
        const indices = indicesOf([span]);
        if (indices.some((index) => taken.has(index))) return [];
        for (const index of indices) taken.add(index);
        return [{ first: span.first, last: span.last, type, text }];
      });
  }).sort((a, b) => a.first - b.first || b.last - a.last);
}
