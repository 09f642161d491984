import type { Chain, Mention, Spans } from "../paper/annotations.js";
import { at, commonest } from "../paper/collections.js";
import { textOf } from "../paper/span.js";
import type { Member } from "./coreference/clusterCandidates.js";
import type { Candidate } from "./coreference/describeCandidates.js";
import { indicesOf, type WordRange } from "./encode.js";
import type { HeadingName } from "./names/headingName.js";
import type { IdentifiedName } from "./names/identifyNames.js";
import { replacementFor } from "./replacementFor.js";
import type { Word } from "./segment.js";

export interface PaperContext {
  readonly text: string;
  readonly words: readonly Word[];
  readonly names: readonly IdentifiedName[];
  readonly headingName: HeadingName;
}

/** One stray name does not make a long chain of other wordings into an entity. */
const NAMED_SHARE = 0.3;

/** Turns a cluster into a chain: what it is about, and how each mention stands to its name. */
export function describeChain(members: readonly Member[], { text, words, names, headingName }: PaperContext): Chain {
  const candidates = members.map((member) => member.candidate);
  const position = new Map(candidates.map((candidate, index) => [candidate, index]));
  const headings = candidates.map(({ pieces, headWord }) => headingName(indicesOf(pieces), headWord));
  const entityOf = (index: number): string | undefined => headings[index]?.entity;
  const explicit = candidates.flatMap((candidate, index) => (pointsBack(candidate, at(candidates, 0)) ? [] : [index]));
  const voters = explicit.length > 0 ? explicit : [0];
  const favourite = commonest(voters.flatMap((index) => entityOf(index) ?? []));
  const naming = voters.filter((index) => favourite !== undefined && entityOf(index) === favourite);
  const entity = naming.length >= NAMED_SHARE * voters.length ? favourite : undefined;
  const named = new Set(entity === undefined ? [] : naming);

  const spanOf = ({ first, last }: WordRange): [number, number] => [at(words, first).start, at(words, last).end];
  const linked = members.map(({ candidate, link }, index) => ({
    spans: [spanOf(candidate.pieces[0]), ...candidate.pieces.slice(1).map(spanOf)] satisfies Spans,
    kind: named.has(index)
      ? ("NAME" as const)
      : candidate.form === "pronoun"
        ? ("PRONOUN" as const)
        : ("PHRASE" as const),
    sentence: candidate.sentence,
    name: named.has(index) ? (headings[index]?.index ?? null) : null,
    antecedent: link && {
      mention: position.get(link.antecedent) ?? 0,
      sentenceDistance: candidate.sentence - link.antecedent.sentence,
      confidence: Math.min(0.999, Math.round(link.confidence * 1000) / 1000),
    },
  }));
  const confidences = confidencesToName(linked);
  let source = linked.find((mention) => mention.kind === "NAME");
  const mentions = linked.map((mention, index): Mention => {
    if (mention.kind === "NAME") source = mention;
    const name = names[source?.name ?? -1];
    const isOpen =
      mention.kind !== "NAME" && mention.antecedent !== null && pointsBack(at(candidates, index), at(candidates, 0));
    return {
      ...mention,
      entityConfidence: name ? at(confidences, index) : null,
      replacement: source && name && isOpen ? replacementFor(text, mention.spans, source.spans, name) : null,
    };
  });
  const wordings = (named.size > 0 ? naming : voters).map((index) => textOf(text, at(mentions, index).spans));
  return { label: commonest(wordings) ?? "", entity: entity ?? null, mentions };
}

/** Whether a mention leans on an earlier one for its meaning: "it", "these cells", "the gene". */
function pointsBack(candidate: Candidate, first: Candidate): boolean {
  if (candidate.form === "pronoun") return true;
  const isBareNoun = /^\p{L}+ \p{Ll}+$/u.test(candidate.verbatim);
  if (candidate.form === "demonstrative") return isBareNoun || /^\p{L}+ \p{Ll}+ \p{Ll}+$/u.test(candidate.verbatim);
  return candidate.form === "definite" && isBareNoun && candidate.spelled !== first.spelled;
}

/** For each mention, the weakest link on its best way to a name, whether that comes earlier or later. */
function confidencesToName(mentions: readonly Pick<Mention, "kind" | "antecedent">[]): number[] {
  const best = mentions.map((mention) => Number(mention.kind === "NAME"));
  const links = mentions.flatMap(({ antecedent }, index) => (antecedent ? [{ ...antecedent, index }] : []));
  const carry = (from: number, to: number, confidence: number): void => {
    best[to] = Math.max(at(best, to), Math.min(at(best, from), confidence));
  };
  for (const link of links.toReversed()) carry(link.index, link.mention, link.confidence);
  for (const link of links) carry(link.mention, link.index, link.confidence);
  return best;
}
