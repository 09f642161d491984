import type { Database, Run } from "../database.js";
import { withEntities } from "../entities/withEntities.js";

/** Removes a paper, what it owns, and the entities that only it named. Returns whether there was one. */
export function deletePaper(database: Database, id: string): Promise<boolean> {
  return database.transaction(async (run) => {
    if (!(await lockPapers(run, [id]))) return false;
    await withEntities(run, [id], null, async () => {
      await deleteOwned(run, [id]);
      await run("MATCH (p:Paper {id: $id}) DETACH DELETE p", { id });
    });
    return true;
  });
}

/** Every writer locks its papers and then its entities, each in order, so that none waits in a circle. */
export async function lockPapers(run: Run, ids: readonly string[]): Promise<boolean> {
  const locked = await run("UNWIND $ids AS id MATCH (p:Paper {id: id}) SET p.id = id RETURN id", {
    ids: ids.toSorted(),
  });
  return locked.length > 0;
}

export async function deleteOwned(run: Run, ids: readonly string[]): Promise<void> {
  for (const path of [
    "[:HAS_CHAIN]->(parent) OPTIONAL MATCH (parent)<-[:IN_CHAIN]-(n)",
    "[:HAS_SECTION]->(parent) OPTIONAL MATCH (parent)-[:HAS_SENTENCE]->(n)",
  ]) {
    await run(`UNWIND $ids AS id MATCH (:Paper {id: id})-${path} DETACH DELETE n, parent`, { ids });
  }
}
