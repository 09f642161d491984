import { commonest, setOf } from "../paper/collections.js";
import { chainNumbers, type Aligned } from "./alignChains.js";
import type { Counts, Tally } from "./tally.js";

/** The groups of Trieu et al. 2019, by their greatest distance in sentences. */
const DISTANCES = Object.entries({ "≤10": 10, "11–50": 50, "51–100": 100, "101–200": 200, ">200": Infinity });
const FIRST_PERSON = setOf("i me my we us our ours ourselves");
const THIRD_PERSON = setOf("it its itself they them their theirs themselves he him his she her this that these those");

type Chains = readonly (readonly Aligned[])[];
/** For each item of one side: its group, and whether the other side agrees. */
type Judge = (chains: Chains, otherChain: Map<string, number>) => Iterable<[group: string, agreed: boolean]>;

/** Recall judges the gold chains by the predicted ones, and precision the other way round. */
function bothWays(groups: readonly string[], judge: Judge, gold: Chains, predicted: Chains): Tally {
  const tally = Object.fromEntries(
    groups.map((group) => [group, { recalled: 0, gold: 0, precise: 0, predicted: 0 } satisfies Counts]),
  );
  for (const [chains, others, right, all] of [
    [gold, predicted, "recalled", "gold"],
    [predicted, gold, "precise", "predicted"],
  ] as const) {
    for (const [group, agreed] of judge(chains, chainNumbers(others))) {
      const row = tally[group];
      if (row) [row[right], row[all]] = [row[right] + Number(agreed), row[all] + 1];
    }
  }
  return tally;
}

/** Every pair of mentions in a chain, by the sentences between them. */
export function pairsByDistance(gold: Chains, predicted: Chains): Tally {
  const judge: Judge = function* (chains, otherChain) {
    for (const chain of chains) {
      for (const [index, later] of chain.entries()) {
        for (const earlier of chain.slice(0, index)) {
          const [group = ""] = DISTANCES.find(([, most]) => later.sentence - earlier.sentence <= most) ?? [];
          yield [group, otherChain.has(later.key) && otherChain.get(later.key) === otherChain.get(earlier.key)];
        }
      }
    }
  };
  return bothWays(
    DISTANCES.map(([name]) => name),
    judge,
    gold,
    predicted,
  );
}

const KINDS = [
  "first-person pronoun",
  "other pronoun",
  "repeated string",
  "new definite or demonstrative",
  "other",
] as const;

function kindOf({ words }: Aligned, earlier: readonly Aligned[]): (typeof KINDS)[number] {
  if (FIRST_PERSON.has(words)) return KINDS[0];
  if (THIRD_PERSON.has(words)) return KINDS[1];
  if (earlier.some((other) => other.words === words)) return KINDS[2];
  return /^(?:the|this|that|these|those) /.test(words) ? KINDS[3] : KINDS[4];
}

/** Every mention but a chain's first. It is right if the other side has it with most of those before it. */
export function anaphorsByKind(gold: Chains, predicted: Chains): Tally {
  const judge: Judge = function* (chains, otherChain) {
    for (const chain of chains) {
      for (const [index, mention] of chain.entries()) {
        const earlier = chain.slice(0, index);
        const theirs = commonest(earlier.flatMap(({ key }) => otherChain.get(key) ?? []));
        if (index > 0) yield [kindOf(mention, earlier), theirs !== undefined && theirs === otherChain.get(mention.key)];
      }
    }
  };
  return bothWays(KINDS, judge, gold, predicted);
}
