import { ENTITY_TYPES } from "../../paper/annotations.js";
import { append } from "../../paper/collections.js";
import { scoreOf, type Encoding, type ScoredSpan } from "../encode.js";
import { wording } from "../findAbbreviations.js";

const MAX_KNOWN_WORDS = 4;

/** By wording: the spans that the tagger does not rule out, and every other place where a known wording stands. */
export function possibleNames(
  { words, spans }: Encoding,
  isKnown: (wording: string) => boolean,
): Map<string, ScoredSpan[]> {
  const groups = new Map<string, ScoredSpan[]>();
  const placeOf = (first: number, last: number): number => first * words.length + last;
  const tagged = new Set<number>();
  for (const span of spans) {
    if (!ENTITY_TYPES.some((type) => scoreOf(span, type) >= 0.02)) continue;
    append(groups, wording(words, span), span);
    tagged.add(placeOf(span.first, span.last));
  }
  words.forEach(({ sentence }, first) => {
    for (let last = first; last < first + MAX_KNOWN_WORDS && words[last]?.sentence === sentence; last++) {
      if (!/^(?:NN|JJ|VB[GN]|CD|FW|SYM)/.test(words[last]?.tag ?? "") || tagged.has(placeOf(first, last))) continue;
      const text = wording(words, { first, last });
      if (isKnown(text)) append(groups, text, { first, last, scores: {} });
    }
  });
  return groups;
}
