import { cutAtSpans } from "../cutAtSpans.js";
import type { Mention } from "./linkMentions.js";
import type { Substitution } from "./queries.js";
import type { Block } from "./toBlocks.js";

/** A run of text that the same mentions cover. */
export interface Piece {
  readonly text: string;
  /** The paper's own words, if `text` is a name put in their place. */
  readonly original?: string;
  /** Innermost first. */
  readonly mentions: readonly Mention[];
}

const lengthOf = ({ spans }: Mention): number => spans.reduce((sum, { start, end }) => sum + end - start, 0);

export function toPieces(text: string, block: Block, resolved: boolean): Piece[] {
  const pieces: Piece[] = [];
  let replaced: { substitution: Substitution; mentions: Mention[] } | undefined;
  for (const { start, end, items } of cutAtSpans(block, block.mentions)) {
    const mentions = items.toSorted((a, b) => lengthOf(a) - lengthOf(b));
    const substitution = resolved && block.substitutions.find(({ span }) => span.start <= start && start < span.end);
    if (!substitution) pieces.push({ text: text.slice(start, end), mentions });
    else if (substitution === replaced?.substitution) {
      // A mention inside replaced words can still be found, at their replacement.
      const known = replaced.mentions;
      known.push(...mentions.filter((mention) => !known.includes(mention)));
    } else {
      replaced = { substitution, mentions };
      const { replacement, span } = substitution;
      pieces.push({ text: replacement, original: text.slice(span.start, span.end), mentions });
    }
  }
  return pieces;
}
