import { munkres } from "munkres";
import { at, groupBy, sumBy } from "../paper/collections.js";
import { chainNumbers, type Aligned } from "./alignChains.js";
import { counts, type Tally } from "./tally.js";

/** A gold chain and a predicted chain that share `size` mentions. */
interface Overlap {
  readonly gold: number;
  readonly predicted: number;
  readonly size: number;
  readonly goldSize: number;
  readonly predictedSize: number;
}

const pairsIn = (size: number): number => (size * (size - 1)) / 2;

/** The counts of the standard metrics for one article. BLANC is the mean of the last two. */
export function coreferenceMetrics(gold: readonly Aligned[][], predicted: readonly Aligned[][]): Tally {
  const predictedChain = chainNumbers(predicted);
  const overlaps = gold.flatMap((chain, number) =>
    [...groupBy(chain, ({ key }) => predictedChain.get(key))].flatMap(([other, shared]): Overlap[] =>
      other === undefined
        ? []
        : [
            {
              gold: number,
              predicted: other,
              size: shared.length,
              goldSize: chain.length,
              predictedSize: at(predicted, other).length,
            },
          ],
    ),
  );
  const total = (valueOf: (overlap: Overlap) => number): number => sumBy(overlaps, valueOf);
  const both = (valueOf: (size: number) => number): [number, number] => [
    sumBy(gold, (chain) => valueOf(chain.length)),
    sumBy(predicted, (chain) => valueOf(chain.length)),
  ];
  const [goldMentions, predictedMentions] = both((size) => size);
  const [goldLinks, predictedLinks] = both(pairsIn);
  const perMention = (credit: (size: number, chainSize: number) => number): Tally[string] => ({
    recalled: total(({ size, goldSize }) => credit(size, goldSize)),
    gold: goldMentions,
    precise: total(({ size, predictedSize }) => credit(size, predictedSize)),
    predicted: predictedMentions,
  });
  const [found, links] = [total(({ size }) => size), total(({ size }) => pairsIn(size))];
  const togetherIn = (side: "gold" | "predicted"): number =>
    sumBy(groupBy(overlaps, (overlap) => overlap[side]).values(), (group) => pairsIn(sumBy(group, ({ size }) => size)));
  return {
    mentions: counts(found, goldMentions, predictedMentions),
    MUC: counts(
      total(({ size }) => size - 1),
      ...both((size) => size - 1),
    ),
    B3: perMention((size, chainSize) => size ** 2 / chainSize),
    CEAFm: counts(
      bestMatching(overlaps, ({ size }) => size),
      goldMentions,
      predictedMentions,
    ),
    CEAFe: counts(
      bestMatching(overlaps, (one) => (2 * one.size) / (one.goldSize + one.predictedSize)),
      gold.length,
      predicted.length,
    ),
    LEA: perMention((size, chainSize) => (chainSize * pairsIn(size)) / pairsIn(chainSize)),
    links: counts(links, goldLinks, predictedLinks),
    "non-links": counts(
      pairsIn(found) - togetherIn("gold") - togetherIn("predicted") + links,
      pairsIn(goldMentions) - goldLinks,
      pairsIn(predictedMentions) - predictedLinks,
    ),
  };
}

/** The greatest total similarity with each chain matched to one other at most. */
function bestMatching(overlaps: readonly Overlap[], similarity: (overlap: Overlap) => number): number {
  const [rows, columns] = [
    [...new Set(overlaps.map((one) => one.gold))],
    [...new Set(overlaps.map((one) => one.predicted))],
  ];
  const costs = rows.map(() => columns.map(() => 0));
  for (const one of overlaps) at(costs, rows.indexOf(one.gold))[columns.indexOf(one.predicted)] = -similarity(one);
  return -sumBy(munkres(costs), ([row, column]) => at(at(costs, row), column));
}
