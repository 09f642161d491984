import { at } from "../../paper/collections.js";
import type { Encoding } from "../encode.js";
import type { IdentifiedName } from "../names/identifyNames.js";
import { describeCandidates, type Candidate } from "./describeCandidates.js";
import { mentionFeatures } from "./mentionFeatures.js";
import { pairFeatures, termRarity } from "./pairFeatures.js";
import { proposeSpans } from "./proposeSpans.js";
import { shortlistAntecedents } from "./shortlistAntecedents.js";

/** All that the linker is shown of a paper. Training reads the very same. */
export interface LinkingTask {
  readonly candidates: readonly Candidate[];
  readonly features: readonly number[][];
  readonly shortlists: readonly Candidate[][];
  readonly pairsOf: (anaphor: Candidate) => number[][];
}

export function linkingTask(encoding: Encoding, names: readonly IdentifiedName[]): LinkingTask {
  const candidates = describeCandidates(encoding.words, proposeSpans(encoding), names);
  const rarity = termRarity(candidates);
  const shortlists = shortlistAntecedents(candidates, rarity);
  return {
    candidates,
    features: mentionFeatures(encoding.words, candidates, rarity),
    shortlists,
    pairsOf: (anaphor) => pairFeatures(anaphor, at(shortlists, anaphor.index), rarity),
  };
}

/** Rows of equal length, end to end. */
export function flatten(table: readonly ArrayLike<number>[]): Float32Array {
  const width = table[0]?.length ?? 0;
  const flat = new Float32Array(table.length * width);
  table.forEach((row, index) => {
    flat.set(row, index * width);
  });
  return flat;
}
