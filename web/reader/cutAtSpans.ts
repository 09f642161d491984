import type { Span } from "./api/types.js";

export interface Stretch<T> extends Span {
  /** The items that cover all of it. */
  readonly items: readonly T[];
}

/**
 * Cuts a range at every edge of the items' spans. Flat stretches can show spans that nest, cross or have
 * gaps, which a tree of elements cannot.
 */
export function cutAtSpans<T extends { readonly spans: readonly Span[] }>(
  range: Span,
  items: readonly T[],
): Stretch<T>[] {
  const waiting = items.flatMap((item) => item.spans.map((span) => ({ ...span, item })));
  waiting.sort((a, b) => b.start - a.start);
  const edges = waiting.flatMap(({ start, end }) => [start, end]).filter((at) => at > range.start && at < range.end);

  const stretches: Stretch<T>[] = [];
  let open: typeof waiting = [];
  let start = range.start;
  for (const end of [...new Set(edges), range.end].sort((a, b) => a - b)) {
    open.push(...waiting.splice(waiting.findLastIndex((span) => span.start > start) + 1));
    open = open.filter((span) => span.end > start);
    stretches.push({ start, end, items: open.map((span) => span.item) });
    start = end;
  }
  return stretches;
}
