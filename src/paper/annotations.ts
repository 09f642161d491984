import type { Span } from "./span.js";

export const ENTITY_TYPES = [
  "GENE",
  "CHEMICAL",
  "CELL_TYPE",
  "ANATOMY",
  "ORGANISM",
  "DISEASE",
  "CELL_COMPONENT",
  "PROCESS",
] as const;
export type EntityType = (typeof ENTITY_TYPES)[number];

export const MENTION_KINDS = ["NAME", "PHRASE", "PRONOUN"] as const;
export type MentionKind = (typeof MENTION_KINDS)[number];

/** One span, or several for a discontinuous mention. */
export type Spans = readonly [Span, ...Span[]];

export interface Link {
  /** The index, in the same chain, of the earlier mention. */
  readonly mention: number;
  readonly sentenceDistance: number;
  /** The model's probability that the mention belongs in this chain. */
  readonly confidence: number;
}

export interface Mention {
  readonly spans: Spans;
  readonly kind: MentionKind;
  /** The index of its sentence. */
  readonly sentence: number;
  /** The index of the name that heads it: "Pax6" in "the Pax6 gene", "mice" in "Pax6 mutant mice". */
  readonly name: number | null;
  /** Null for the first mention of a chain. */
  readonly antecedent: Link | null;
  /** 1 for a name, else the weakest link on the way to one. Null in a chain that names no entity. */
  readonly entityConfidence: number | null;
  /** For a pronoun or a phrase such as "this protein", the name that could stand in its place. */
  readonly replacement: string | null;
}

export interface Chain {
  /** The wording that best says what the chain is about. */
  readonly label: string;
  /** The entity that most of its mentions name, if they name any. */
  readonly entity: string | null;
  /** In reading order. */
  readonly mentions: readonly Mention[];
}

export interface Name {
  readonly span: Span;
  readonly sentence: number;
  readonly type: EntityType;
  /** The same string in every paper that names the same thing. */
  readonly entity: string;
  /** The entity's normalised name, by which dictionaries are searched. */
  readonly key: string;
}

export interface Annotations {
  /** The version of the model that made them. */
  readonly model: string;
  readonly sentences: readonly Span[];
  /** What the coreference model found, longest first. Each has at least two mentions. */
  readonly chains: readonly Chain[];
  /** What the name tagger found, in reading order. */
  readonly names: readonly Name[];
}
