import { at, groupBy, maxBy, sumBy } from "../../paper/collections.js";
import { logit, sigmoid } from "../encode.js";
import type { Manifest } from "../model/manifest.js";
import type { Candidate } from "./describeCandidates.js";
import type { Option } from "./scoreAntecedents.js";

export interface Member {
  readonly candidate: Candidate;
  readonly link: { readonly antecedent: Candidate; readonly confidence: number } | null;
}

/**
 * Walks the paper and gives each candidate to the chain that holds most of its probability, if that
 * reaches the threshold. A candidate joins one chain at most, so chains grow but never merge.
 */
export function clusterCandidates(
  candidates: readonly Candidate[],
  options: readonly Option[][],
  { thresholds, calibration }: Pick<Manifest, "thresholds" | "calibration">,
): Member[][] {
  const chainOf = new Map<Candidate, Member[]>();
  const chains: Member[][] = [];
  for (const candidate of candidates) {
    const byChain = groupBy(at(options, candidate.index), ({ antecedent }) => chainOf.get(antecedent) ?? antecedent);
    const weightOf = (group: Option[]): number => sumBy(group, (option) => option.probability);
    const best = maxBy(byChain.values(), weightOf) ?? [];
    const antecedent = maxBy(best, (option) => option.probability)?.antecedent;
    if (!antecedent || weightOf(best) < thresholds.link) continue;
    let chain = chainOf.get(antecedent);
    if (!chain) {
      chain = [{ candidate: antecedent, link: null }];
      chainOf.set(antecedent, chain);
      chains.push(chain);
    }
    const confidence = sigmoid(calibration.slope * logit(Math.min(weightOf(best), 0.9999)) + calibration.shift);
    chain.push({ candidate, link: { antecedent, confidence } });
    chainOf.set(candidate, chain);
  }
  return chains;
}
