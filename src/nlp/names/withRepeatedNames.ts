import { groupBy } from "../../paper/collections.js";
import type { Candidate } from "../coreference/describeCandidates.js";
import { indicesOf } from "../encode.js";
import { wording } from "../findAbbreviations.js";
import type { Word } from "../segment.js";
import type { TaggedName } from "./tagNames.js";

/** Adds the names that the tagger missed: mentions that repeat, letter for letter, a name in their own chain. */
export function withRepeatedNames(
  words: readonly Word[],
  tagged: readonly TaggedName[],
  chains: readonly (readonly Candidate[])[],
): TaggedName[] {
  const placesOf = (name: TaggedName): string[] => indicesOf([name]).map((word) => `${name.type} ${word}`);
  const taken = new Set(tagged.flatMap(placesOf));
  const all = [...tagged];
  for (const chain of chains) {
    const names = chain.flatMap(({ name }) => name ?? []);
    const byWording = groupBy(names, (name) => wording(words, name));
    for (const { pieces } of chain) {
      const text = wording(words, pieces[0]);
      const type = byWording.get(text)?.[0]?.type;
      if (!type || pieces.length > 1) continue;
      const name = { first: pieces[0].first, last: pieces[0].last, type, text };
      if (placesOf(name).some((place) => taken.has(place))) continue;
      for (const place of placesOf(name)) taken.add(place);
      all.push(name);
    }
  }
  return all.sort((a, b) => a.first - b.first || b.last - a.last);
}
