import { resolveText } from "../export/resolveText.js";
import type { Tally } from "../graph/papers/listings.js";
import { spansOf } from "../graph/papers/readPaper.js";
import type { MentionRow, SectionRow } from "../graph/rows.js";
import { sumBy } from "../paper/collections.js";
import type { Span as Range } from "../paper/span.js";
import type { DistanceBin, ResolvedText } from "../schema/analysis.js";
import type { Span } from "../schema/paper.js";
import { checkConfidence, type ResolveArgs } from "./arguments.js";
import type { Context } from "./context.js";

/** The five groups of Trieu et al. 2019, with the nearest cut finer. */
const BIN_STARTS = [0, 1, 2, 11, 51, 101, 201];

export const toSpan = ([start, end]: Range): Span => ({ start, end });

export function distanceHistogram(distances: readonly Tally<number>[]): DistanceBin[] {
  return BIN_STARTS.map((from, index) => {
    const next = BIN_STARTS[index + 1];
    const inside = distances.filter(({ value }) => value >= from && value < (next ?? Infinity));
    return { from, to: next === undefined ? null : next - 1, count: sumBy(inside, (tally) => tally.count) };
  });
}

export interface SectionCountRow {
  readonly section: Promise<SectionRow | null>;
  readonly count: number;
}

export function sectionSpread(context: Context, sections: readonly Tally<string>[]): SectionCountRow[] {
  return sections.map(({ value, count }) => ({
    get section() {
      return context.find("Section", value);
    },
    count,
  }));
}

/** `text` is the part of a paper that starts at `offset`. Mentions outside it are ignored. */
export function resolvedText(
  text: string,
  offset: number,
  mentions: readonly MentionRow[],
  { minConfidence }: ResolveArgs,
): ResolvedText {
  const replaceables = mentions.flatMap((row) =>
    row.replacement === null
      ? []
      : [{ span: spansOf(row)[0], replacement: row.replacement, confidence: row.entityConfidence ?? 0 }],
  );
  const resolved = resolveText(text, replaceables, checkConfidence(minConfidence), offset);
  return {
    text: resolved.text,
    substitutions: resolved.substitutions.map((one) => ({
      ...one,
      span: toSpan(one.span),
      resolvedSpan: toSpan(one.resolvedSpan),
    })),
  };
}
