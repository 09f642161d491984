import { at, groupBy, maxBy } from "../../paper/collections.js";
import { scoreOf, type Encoding, type ScoredSpan, type WordRange } from "../encode.js";

/** A span that may be a mention. */
export interface Proposal extends ScoredSpan {
  /** The range itself, or the two ends of a discontinuous mention. */
  readonly pieces: readonly [WordRange, ...WordRange[]];
  /** The encoder's probability that it is a mention, judged from its neighbouring sentences alone. */
  readonly prior: number;
}

const PRIOR_FLOOR = 0.02;
const PHRASE_FLOOR = 0.5;

/** The spans worth linking, in reading order with the outer of two nested ones first. */
export function proposeSpans({ spans }: Encoding): Proposal[] {
  const byFirst = groupBy(spans, (span) => span.first);
  const byLast = groupBy(spans, (span) => span.last);
  const proposals: Proposal[] = [];
  for (const span of spans) {
    const { first, last, scores } = span;
    const prior = scoreOf(span, "markable");
    if (prior >= PRIOR_FLOOR || scoreOf(span, "NP") + scoreOf(span, "NML") >= PHRASE_FLOOR) {
      proposals.push({ first, last, scores, pieces: [{ first, last }], prior });
    }
    if (scoreOf(span, "gapped") < 2 * PRIOR_FLOOR) continue;
    const splits = (byFirst.get(span.first) ?? []).flatMap((left) =>
      (byLast.get(span.last) ?? [])
        .filter((right) => right.first > left.last + 1)
        .map((right) => [left, right] as const),
    );
    const fit = (split: readonly ScoredSpan[]): number =>
      scoreOf(at(split, 0), "gapped_first") * scoreOf(at(split, 1), "gapped_last");
    const pieces = maxBy(splits, fit);
    if (pieces && fit(pieces) >= PRIOR_FLOOR ** 2) {
      proposals.push({ first, last, scores, pieces, prior: Math.cbrt(scoreOf(span, "gapped") * fit(pieces)) });
    }
  }
  return proposals.sort((a, b) => a.first - b.first || b.last - a.last);
}
