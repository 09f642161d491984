import { ENTITY_TYPES, type Annotations, type Chain, type Name, type Spans } from "../../paper/annotations.js";
import { chunks } from "../../paper/collections.js";
import type { Paper } from "../../paper/paper.js";
import type { Span } from "../../paper/span.js";
import type { Run } from "../database.js";
import { ROW, type MentionRow, type PaperRow, type SectionRow } from "../rows.js";
import type { StoredChain } from "./toRows.js";

export interface WholePaper {
  readonly paper: Paper;
  readonly annotations: Annotations;
  readonly chains: readonly StoredChain[];
}

interface Found {
  readonly row: PaperRow;
  readonly text: string;
  readonly sections: readonly SectionRow[];
  readonly sentences: readonly Span[];
  readonly chains: readonly (StoredChain & { readonly entityId: string | null })[];
}

export const spansOf = ({ offsets }: Pick<MentionRow, "offsets">): Spans => [...chunks(offsets, 2)] as unknown as Spans;

/** A stored paper as the pipeline gave it, but with the entities that dictionaries have since assigned. */
export async function readPaper(run: Run, id: string): Promise<WholePaper | null> {
  const [found] = await run<Found>(
    `MATCH (p:Paper {id: $id})
    RETURN p.text AS text, COLLECT { WITH p AS n RETURN ${ROW.Paper} }[0] AS row,
      COLLECT { MATCH (p)-[:HAS_SECTION]->(n) RETURN ${ROW.Section} ORDER BY n.id } AS sections,
      COLLECT { MATCH (p)-[:HAS_SECTION]->()-[:HAS_SENTENCE]->(n) RETURN [n.start, n.end] ORDER BY n.id } AS sentences,
      COLLECT {
        MATCH (p)-[:HAS_CHAIN]->(c)
        RETURN c {.id, .label, entityId: [(c)-[:REFERS_TO]->(e) | e.id][0],
          names: CASE WHEN c.identity IS NOT NULL THEN c {.identity, .key, .type} END,
          mentions: COLLECT { MATCH (c)<-[:IN_CHAIN]-(n) RETURN ${ROW.Mention} ORDER BY n.id }}
        ORDER BY c.id
      } AS chains`,
    { id },
  );
  if (!found) return null;
  const { title, doi, pmid, pmcid, year, licence, abstractOnly, model } = found.row;
  const position = new Map(found.sections.map((section, index) => [section.id, index]));
  const sections = found.sections.map(({ title, kind, parentId, start, end }) => ({
    title,
    kind,
    parent: position.get(parentId ?? "") ?? null,
    span: [start, end] as const,
  }));
  return {
    paper: { title, doi, pmid, pmcid, year, licence, abstractOnly, text: found.text, sections },
    annotations: { model, sentences: found.sentences, ...chainsAndNames(found.chains) },
    chains: found.chains,
  };
}

function chainsAndNames(stored: Found["chains"]): Pick<Annotations, "chains" | "names"> {
  const placeOf = (span: Span | null, type: string | undefined): string => `${type ?? ""} ${span?.join() ?? ""}`;
  const byPlace = new Map<string, Name>();
  for (const { names, entityId, mentions } of stored) {
    for (const { nameOffsets: span, sentenceIndex: sentence } of mentions) {
      if (span && names)
        byPlace.set(placeOf(span, names.type), {
          span,
          sentence,
          type: names.type,
          entity: entityId ?? names.identity,
          key: names.key,
        });
    }
  }
  const names = [...byPlace.values()].sort(
    (a, b) =>
      a.span[0] - b.span[0] || b.span[1] - a.span[1] || ENTITY_TYPES.indexOf(a.type) - ENTITY_TYPES.indexOf(b.type),
  );
  const nameAt = new Map(names.map((name, index) => [placeOf(name.span, name.type), index]));
  const chains = stored
    .filter((chain) => chain.mentions.length > 1)
    .map(({ label, entityId, mentions, names: identity }): Chain => {
      const position = new Map(mentions.map((mention, index) => [mention.id, index]));
      return {
        label,
        entity: entityId,
        mentions: mentions.map((row) => ({
          spans: spansOf(row),
          kind: row.kind,
          sentence: row.sentenceIndex,
          name: nameAt.get(placeOf(row.nameOffsets, identity?.type)) ?? null,
          antecedent:
            row.antecedentId === null
              ? null
              : {
                  mention: position.get(row.antecedentId) ?? 0,
                  sentenceDistance: row.sentenceDistance ?? 0,
                  confidence: row.confidence ?? 0,
                },
          entityConfidence: row.entityConfidence,
          replacement: row.replacement,
        })),
      };
    });
  return { chains, names };
}
