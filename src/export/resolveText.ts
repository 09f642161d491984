import type { Annotations } from "../paper/annotations.js";
import type { Span } from "../paper/span.js";

export const DEFAULT_MIN_CONFIDENCE = 0.6;

export interface Replaceable {
  /** In the paper's text. */
  readonly span: Span;
  readonly replacement: string;
  readonly confidence: number;
}

export interface Substitution extends Replaceable {
  readonly original: string;
  /** Where the replacement stands in the resolved text. */
  readonly resolvedSpan: Span;
}

export interface ResolvedText {
  readonly text: string;
  readonly substitutions: readonly Substitution[];
}

export function replaceablesOf({ chains }: Pick<Annotations, "chains">): Replaceable[] {
  return chains.flatMap((chain) =>
    chain.mentions.flatMap(({ spans, replacement, entityConfidence }) =>
      replacement === null ? [] : [{ span: spans[0], replacement, confidence: entityConfidence ?? 0 }],
    ),
  );
}

/**
 * Puts names in place of pronouns and vague phrases. `text` is the part of a paper that starts at
 * `offset`. Of two nested mentions only the outer is replaced.
 */
export function resolveText(
  text: string,
  replaceables: readonly Replaceable[],
  minConfidence = DEFAULT_MIN_CONFIDENCE,
  offset = 0,
): ResolvedText {
  const substitutions: Substitution[] = [];
  let resolved = "";
  let done = 0;
  for (const one of replaceables.toSorted((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1])) {
    const [start, end] = [one.span[0] - offset, one.span[1] - offset];
    if (one.confidence < minConfidence || start < done || end > text.length) continue;
    resolved += text.slice(done, start) + one.replacement;
    substitutions.push({
      ...one,
      original: text.slice(start, end),
      resolvedSpan: [resolved.length - one.replacement.length, resolved.length],
    });
    done = end;
  }
  return { text: resolved + text.slice(done), substitutions };
}
