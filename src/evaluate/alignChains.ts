import { at, groupBy } from "../paper/collections.js";
import type { Span } from "../paper/span.js";
import type { Article } from "./readCraft.js";

/** A mention on the gold tokens. Two with the same `key` are the same mention. */
export interface Aligned {
  readonly key: string;
  readonly first: number;
  readonly sentence: number;
  /** Its tokens in lower case. */
  readonly words: string;
}

/** Returns a function that widens a mention to whole gold tokens, as the shared task did before scoring. */
export function aligner({ text, sentences }: Article): (spans: readonly Span[]) => Aligned {
  const tokens = sentences.flatMap((spans, sentence) => spans.map((span) => ({ span, sentence })));
  const [endedBy, startedBy] = [new Uint32Array(text.length + 1), new Uint32Array(text.length + 1)];
  tokens.forEach(({ span: [start, end] }, index) => {
    const next = tokens[index + 1]?.span ?? [text.length + 1, text.length + 1];
    endedBy.fill(index + 1, end, next[1]);
    startedBy.fill(index + 1, start + 1, next[0] + 1);
  });
  return (spans) => {
    const covered = new Set<number>();
    for (const [start, end] of spans) {
      const first = Math.min(endedBy[start] ?? Infinity, tokens.length - 1);
      for (let index = first; index === first || index < (startedBy[end] ?? 0); index++) covered.add(index);
    }
    const indices = [...covered].sort((a, b) => a - b);
    const words = indices.map((index) => text.slice(...at(tokens, index).span).toLowerCase()).join(" ");
    return { key: indices.join(), first: at(indices, 0), sentence: at(tokens, at(indices, 0)).sentence, words };
  };
}

/** Joins the chains that share a mention, drops those of one, and puts each in reading order. */
export function tidyChains(chains: readonly (readonly Aligned[])[]): Aligned[][] {
  const parent = new Map<string, string>();
  const rootOf = (key: string): string => {
    const above = parent.get(key) ?? key;
    return above === key ? key : rootOf(above);
  };
  for (const chain of chains) for (const { key } of chain) parent.set(rootOf(key), rootOf(at(chain, 0).key));
  const distinct = new Map(chains.flat().map((mention) => [mention.key, mention]));
  return [...groupBy(distinct.values(), (mention) => rootOf(mention.key)).values()]
    .filter((chain) => chain.length > 1)
    .map((chain) => chain.sort((a, b) => a.first - b.first || b.key.length - a.key.length));
}

export function chainNumbers(chains: readonly (readonly Aligned[])[]): Map<string, number> {
  return new Map(chains.flatMap((chain, number) => chain.map(({ key }) => [key, number] as const)));
}
