import { at, chunks, sumBy } from "../../paper/collections.js";
import { rowOf, type EncodedWord } from "../encode.js";
import type { Linker } from "../model/loadModel.js";
import { integers, rows } from "../model/openGraph.js";
import type { Candidate } from "./describeCandidates.js";
import { flatten, type LinkingTask } from "./linkingTask.js";
import { mentionVectors } from "./mentionFeatures.js";

export interface Option {
  readonly antecedent: Candidate;
  readonly probability: number;
}

/** Candidates go through the graphs in blocks, so memory does not grow with the square of the paper. */
const BLOCK = 512;
const NEGLIGIBLE = 0.002;

/** For each candidate, its possible antecedents. What their probabilities leave of 1 is "none". */
export async function scoreAntecedents(
  linker: Linker,
  words: readonly EncodedWord[],
  task: LinkingTask,
): Promise<Option[][]> {
  const states: Float32Array[] = [];
  const options: Option[][] = [];
  for (const block of chunks(task.candidates, BLOCK)) {
    const described = await linker.describeMentions({
      vectors: rows(mentionVectors(words, block), block.length),
      features: rows(flatten(block.map(({ index }) => at(task.features, index))), block.length),
    });
    states.push(...block.map((_, row) => rowOf(described.states, block.length, row)));

    const scores = await scoreBlock(linker, task, block, states);
    let next = 0;
    for (const { index } of block) {
      const shortlist = at(task.shortlists, index);
      const logits = scores.subarray(next, (next += shortlist.length));
      const top = Math.max(0, ...logits);
      const total = Math.exp(-top) + sumBy(logits, (logit) => Math.exp(logit - top));
      options.push(
        shortlist
          .map((antecedent, row) => ({ antecedent, probability: Math.exp(at(logits, row) - top) / total }))
          .filter((option) => option.probability > NEGLIGIBLE),
      );
    }
  }
  return options;
}

async function scoreBlock(
  linker: Linker,
  task: LinkingTask,
  block: Candidate[],
  states: Float32Array[],
): Promise<Float32Array> {
  const involved = new Map<number, number>();
  const rowFor = ({ index }: Candidate): number => involved.get(index) ?? involved.set(index, involved.size).size - 1;
  const [anaphors, antecedents, features]: [number[], number[], number[][]] = [[], [], []];
  for (const anaphor of block) {
    for (const antecedent of at(task.shortlists, anaphor.index)) {
      anaphors.push(rowFor(anaphor));
      antecedents.push(rowFor(antecedent));
    }
    features.push(...task.pairsOf(anaphor));
  }
  if (features.length === 0) return new Float32Array();
  const { scores } = await linker.scorePairs({
    states: rows(flatten([...involved.keys()].map((index) => at(states, index))), involved.size),
    anaphors: integers(anaphors),
    antecedents: integers(antecedents),
    features: rows(flatten(features), features.length),
  });
  return scores;
}
