import type { Annotations } from "../../paper/annotations.js";
import type { Paper, PaperIds } from "../../paper/paper.js";
import type { Run } from "../database.js";
import { withEntities } from "../entities/withEntities.js";
import { createOwned } from "./createOwned.js";
import { deleteOwned, lockPapers } from "./deletePaper.js";
import { findStored, fingerprintOf, newPaperId } from "./findStored.js";
import { toRows } from "./toRows.js";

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
