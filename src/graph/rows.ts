import type { EntityType, MentionKind } from "../paper/annotations.js";
import type { PaperIds, SectionKind } from "../paper/paper.js";
import type { Database } from "./database.js";

export interface PaperRow extends PaperIds {
  readonly id: string;
  readonly title: string;
  readonly year: number | null;
  readonly licence: string | null;
  readonly abstractOnly: boolean;
  readonly model: string;
  readonly ingestedAt: string;
  readonly sentenceCount: number;
}

export interface SectionRow {
  readonly id: string;
  readonly paperId: string;
  readonly parentId: string | null;
  readonly title: string | null;
  readonly kind: SectionKind;
  readonly start: number;
  readonly end: number;
}

export interface SentenceRow {
  readonly id: string;
  readonly paperId: string;
  readonly sectionId: string;
  readonly index: number;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export interface MentionRow {
  readonly id: string;
  readonly paperId: string;
  readonly sentenceId: string;
  readonly sentenceIndex: number;
  readonly chainId: string;
  readonly text: string;
  /** The start and end of each span, in turn. */
  readonly offsets: readonly number[];
  readonly kind: MentionKind;
  /** The start and end of the name that heads it. */
  readonly nameOffsets: readonly [number, number] | null;
  readonly antecedentId: string | null;
  readonly sentenceDistance: number | null;
  readonly confidence: number | null;
  readonly entityConfidence: number | null;
  readonly replacement: string | null;
}

/** What the model says that a chain names. Dictionaries map it to an entity, and leave it as it is. */
export interface Identity {
  readonly identity: string;
  readonly key: string;
  readonly type: EntityType;
}

export interface ChainRow {
  readonly id: string;
  readonly paperId: string;
  readonly label: string;
  readonly size: number;
  readonly entityId: string | null;
}

export interface EntityRow {
  readonly id: string;
  readonly name: string;
  readonly type: EntityType;
}

export interface Rows {
  Paper: PaperRow;
  Section: SectionRow;
  Sentence: SentenceRow;
  Mention: MentionRow;
  Chain: ChainRow;
  Entity: EntityRow;
}

/** For each label, the Cypher that makes its row from a node `n`. */
export const ROW: Record<keyof Rows, string> = {
  Paper: `n {.id, .title, .doi, .pmid, .pmcid, .year, .licence, .abstractOnly, .model, .sentenceCount,
    ingestedAt: toString(n.ingestedAt)}`,
  Section: "n {.id, .paperId, .title, .kind, .start, .end, parentId: [(n)<-[:HAS_SUBSECTION]-(parent) | parent.id][0]}",
  Sentence:
    "n {.id, .paperId, .index, .text, .start, .end, sectionId: [(n)<-[:HAS_SENTENCE]-(section) | section.id][0]}",
  Mention: `COLLECT {
    MATCH (sentence)-[:HAS_MENTION]->(n)-[:IN_CHAIN]->(chain) OPTIONAL MATCH (n)-[link:ANTECEDENT]->(earlier)
    RETURN n {.id, .paperId, .sentenceIndex, .text, .offsets, .kind, .nameOffsets, .entityConfidence, .replacement,
      sentenceId: sentence.id, chainId: chain.id, antecedentId: earlier.id,
      sentenceDistance: link.sentenceDistance, confidence: link.confidence} AS mention
  }[0]`,
  Chain: "n {.id, .paperId, .label, .size, entityId: [(n)-[:REFERS_TO]->(entity) | entity.id][0]}",
  Entity: "n {.id, .name, .type}",
};

/** The row of each id, in the same order, with null for an unknown one. */
export async function readRows<Label extends keyof Rows>(
  database: Database,
  label: Label,
  ids: readonly string[],
): Promise<(Rows[Label] | null)[]> {
  const found = await database.read<{ row: Rows[Label] }>(
    `UNWIND $ids AS id MATCH (n:${label} {id: id}) RETURN ${ROW[label]} AS row`,
    { ids },
  );
  const byId = new Map(found.map(({ row }) => [row.id, row]));
  return ids.map((id) => byId.get(id) ?? null);
}
