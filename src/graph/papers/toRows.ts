import { createHash } from "node:crypto";
import type { Annotations, Chain } from "../../paper/annotations.js";
import { at } from "../../paper/collections.js";
import type { Paper, SectionKind } from "../../paper/paper.js";
import { sectionFinder } from "../../paper/sectionFinder.js";
import { shorten, textOf } from "../../paper/span.js";
import type { Identity, MentionRow, SectionRow, SentenceRow } from "../rows.js";

export interface StoredChain {
  readonly id: string;
  readonly label: string;
  readonly names: Identity | null;
  readonly mentions: readonly MentionRow[];
}

export interface OwnedRows {
  readonly prefix: string;
  readonly sections: readonly (SectionRow & { readonly name: string })[];
  readonly sentences: readonly (SentenceRow & { readonly sectionKind: SectionKind })[];
  readonly chains: readonly StoredChain[];
}

export const digest = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);

const ownedId = (prefix: string, letter: string, index: number): string =>
  `${prefix}-${letter}${String(index).padStart(7, "0")}`;
export const sentenceId = (prefix: string, index: number): string => ownedId(prefix, "s", index);

/** Everything that a paper owns, with ids that stay the same while its text and the model do. */
export function toRows(paperId: string, paper: Paper, annotations: Annotations): OwnedRows {
  const { text } = paper;
  const prefix = digest(paperId, text, annotations.model);
  const sections = paper.sections.map(({ title, kind, parent, span: [start, end] }, index) => ({
    id: ownedId(prefix, "p", index),
    paperId,
    parentId: parent === null ? null : ownedId(prefix, "p", parent),
    name: title ?? kind.charAt(0) + kind.slice(1).toLowerCase(),
    title,
    kind,
    start,
    end,
  }));
  const sectionAt = sectionFinder(paper.sections);
  const sentences = annotations.sentences.map(([start, end], index) => {
    const section = at(sections, sectionAt(start));
    return {
      id: sentenceId(prefix, index),
      paperId,
      sectionId: section.id,
      sectionKind: section.kind,
      index,
      text: text.slice(start, end),
      start,
      end,
    };
  });

  const chains = [...annotations.chains, ...chainsOfOne(text, annotations)];
  const inReadingOrder = chains
    .flatMap((chain) => chain.mentions)
    .sort((a, b) => a.spans[0][0] - b.spans[0][0] || b.spans[0][1] - a.spans[0][1]);
  const ids = new Map(inReadingOrder.map((mention, index) => [mention, ownedId(prefix, "m", index)]));
  const stored = chains.map(({ label, mentions }, rank): StoredChain => {
    const chainId = ownedId(prefix, "c", rank);
    const name = annotations.names[mentions.find((mention) => mention.name !== null)?.name ?? -1];
    return {
      id: chainId,
      label: shorten(label, 200),
      names: name ? { identity: name.entity, key: name.key, type: name.type } : null,
      mentions: mentions.map((mention) => ({
        id: ids.get(mention) ?? "",
        paperId,
        chainId,
        sentenceId: sentenceId(prefix, mention.sentence),
        sentenceIndex: mention.sentence,
        text: textOf(text, mention.spans),
        offsets: mention.spans.flat(),
        kind: mention.kind,
        nameOffsets: annotations.names[mention.name ?? -1]?.span ?? null,
        antecedentId: mention.antecedent && (ids.get(at(mentions, mention.antecedent.mention)) ?? null),
        sentenceDistance: mention.antecedent?.sentenceDistance ?? null,
        confidence: mention.antecedent?.confidence ?? null,
        entityConfidence: mention.entityConfidence,
        replacement: mention.replacement,
      })),
    };
  });
  return { prefix, sections, sentences, chains: stored };
}

/** A name that heads no mention of a chain is still a mention of its entity. */
function chainsOfOne(text: string, { chains, names }: Annotations): Chain[] {
  const chained = new Set(chains.flatMap((chain) => chain.mentions.map((mention) => mention.name)));
  return names.flatMap(({ span, sentence, entity }, name): Chain[] => {
    const mention = {
      spans: [span],
      kind: "NAME",
      sentence,
      name,
      antecedent: null,
      entityConfidence: 1,
      replacement: null,
    } as const;
    return chained.has(name) ? [] : [{ label: text.slice(...span), entity, mentions: [mention] }];
  });
}
