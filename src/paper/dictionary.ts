import type { EntityType } from "./annotations.js";

/** A term of an ontology or a gene of a nomenclature. */
export interface DictionaryTerm {
  readonly id: string;
  readonly type: EntityType;
  /** Its official name, or a gene's symbol. */
  readonly label: string;
  readonly synonyms: readonly string[];
  /** Ids that were merged into this one. */
  readonly formerIds: readonly string[];
}

/** One way to find a term: `TYPE:normalised name`, or an ontology id. */
export interface DictionaryEntry {
  readonly key: string;
  readonly concept: string;
  readonly label: string;
}

export interface Dictionary {
  /** The prefix of its ids, such as `HGNC` or `CL`. Loading one again replaces it. */
  readonly name: string;
  readonly termCount: number;
  /** How many synonyms were left out because several terms have them. */
  readonly ambiguousCount: number;
  readonly entries: readonly DictionaryEntry[];
}
