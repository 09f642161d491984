import type { Span } from "../api/types.js";
import type { ChainNode, MentionNode } from "./queries.js";

/** How many of the longest chains have a colour of their own. styles/base.css has the hues. */
const COLOURS = 6;

export interface Chain extends ChainNode {
  readonly mentions: Mention[];
  /** The class that colours it, if it is a main chain. */
  readonly colour: string | undefined;
}

/** Its own `start` and `end` run from its first span to its last. */
export interface Mention extends Omit<MentionNode, "chain" | "antecedent">, Span {
  readonly chain: Chain;
  readonly antecedent: Mention | undefined;
}

export interface Coreference {
  /** Longest first. */
  readonly chains: readonly Chain[];
  /** In reading order. */
  readonly mentions: readonly Mention[];
  readonly mentionsById: ReadonlyMap<string, Mention>;
}

/** Turns the ids in the API's lists into references. An antecedent always comes before its mention. */
export function linkMentions(chainNodes: readonly ChainNode[], mentionNodes: readonly MentionNode[]): Coreference {
  const linked = new Set(mentionNodes.filter((node) => node.antecedent).map((node) => node.chain.id));
  const chains = chainNodes.map((node, rank): Chain => ({
    ...node,
    mentions: [],
    colour: rank < COLOURS && linked.has(node.id) ? `colour-${rank}` : undefined,
  }));
  const chainsById = new Map(chains.map((chain) => [chain.id, chain]));
  const mentionsById = new Map<string, Mention>();
  for (const node of mentionNodes) {
    const chain = chainsById.get(node.chain.id);
    if (!chain) throw new Error("The paper changed while it was loading.");
    const mention = {
      ...node,
      start: node.spans[0].start,
      end: Math.max(...node.spans.map((span) => span.end)),
      chain,
      antecedent: mentionsById.get(node.antecedent?.id ?? ""),
    };
    chain.mentions.push(mention);
    mentionsById.set(mention.id, mention);
  }
  return { chains, mentions: [...mentionsById.values()], mentionsById };
}
