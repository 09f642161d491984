import type { Annotations } from "../../paper/annotations.js";
import type { Paper, PaperIds } from "../../paper/paper.js";
import type { Run } from "../database.js";
import { withEntities } from "../entities/withEntities.js";
import { deleteOwned, lockPapers } from "./deletePaper.js";
import { findStored, fingerprintOf, newPaperId } from "./findStored.js";
import { toRows, type OwnedRows } from "./toRows.js";

/** Writes a paper in place of any that shares an id with it, inside the caller's transaction. Returns its id. */
export async function writePaper(run: Run, paper: Paper, annotations: Annotations): Promise<string> {
  const stored = await findStored(run, paper);
  const id = stored[0]?.id ?? newPaperId(paper);
  const replaced = [...new Set([id, ...stored.map((one) => one.id)])];
  // Two writers of one new paper meet at this MERGE, and the second then replaces what the first wrote.
  await run("MERGE (:Paper {id: $id})", { id });
  await lockPapers(run, replaced);

  const rows = toRows(id, paper, annotations);
  const known = (kind: keyof PaperIds): string | null => paper[kind] ?? stored.find((one) => one[kind])?.[kind] ?? null;
  const { title, year, licence, abstractOnly, text } = paper;
  const properties = {
    ...{ title, abstractOnly, text, doi: known("doi"), pmid: known("pmid"), pmcid: known("pmcid") },
    ...{
      model: annotations.model,
      fingerprint: fingerprintOf(paper),
      prefix: rows.prefix,
      sentenceCount: rows.sentences.length,
    },
  };
  await withEntities(run, replaced, { id, text, chains: rows.chains }, async () => {
    await deleteOwned(run, replaced);
    await run("MATCH (p:Paper) WHERE p.id IN $twins DETACH DELETE p", { twins: replaced.slice(1) });
    await run(
      `MATCH (p:Paper {id: $id})
      SET p += $properties, p.year = coalesce($year, p.year), p.licence = coalesce($licence, p.licence), p.ingestedAt = datetime()`,
      { id, properties, year, licence },
    );
    await createOwned(run, id, rows);
  });
  return id;
}

async function createOwned(run: Run, id: string, { sections, sentences, chains }: OwnedRows): Promise<void> {
  await run(
    `MATCH (p:Paper {id: $id}) UNWIND $sections AS row
    CREATE (p)-[:HAS_SECTION]->(n:Section) SET n = row {.id, .paperId, .name, .title, .kind, .start, .end}`,
    { id, sections },
  );
  await run(
    `UNWIND $sections AS row MATCH (parent:Section {id: row.parentId}) MATCH (n:Section {id: row.id})
    CREATE (parent)-[:HAS_SUBSECTION]->(n)`,
    { sections },
  );
  await run(
    `UNWIND $sentences AS row MATCH (section:Section {id: row.sectionId})
    CREATE (section)-[:HAS_SENTENCE]->(n:Sentence) SET n = row {.id, .paperId, .index, .text, .start, .end, .sectionKind}`,
    { sentences },
  );
  await run(
    `MATCH (p:Paper {id: $id}) UNWIND $chains AS chain
    CREATE (p)-[:HAS_CHAIN]->(c:Chain {id: chain.id, paperId: $id, label: chain.label, size: size(chain.mentions)})
    SET c += coalesce(chain.names, {})
    WITH c, chain UNWIND chain.mentions AS row MATCH (sentence:Sentence {id: row.sentenceId})
    CREATE (sentence)-[:HAS_MENTION]->(n:Mention)-[:IN_CHAIN]->(c)
    SET n = row {.id, .paperId, .text, .offsets, .kind, .nameOffsets, .sentenceIndex, .replacement,
      entityConfidence: toFloat(row.entityConfidence), sectionKind: sentence.sectionKind}`,
    { id, chains },
  );
  const links = chains
    .flatMap((chain) => chain.mentions.filter((mention) => mention.antecedentId !== null))
    .map(({ id, antecedentId, sentenceDistance, confidence }) => ({ id, antecedentId, sentenceDistance, confidence }));
  await run(
    `UNWIND $links AS row MATCH (n:Mention {id: row.id}) MATCH (earlier:Mention {id: row.antecedentId})
    CREATE (n)-[:ANTECEDENT {sentenceDistance: row.sentenceDistance, confidence: toFloat(row.confidence)}]->(earlier)`,
    { links },
  );
}
