import type { Database } from "../database.js";
import { lockPapers } from "../papers/deletePaper.js";
import { readPaper } from "../papers/readPaper.js";
import { activeLoads } from "./dictionaries.js";
import { withEntities } from "./withEntities.js";

/**
 * Links again, one transaction each, the papers that were linked with other dictionaries than today's.
 * It can be stopped and run again. With `only` it looks at that paper alone. Returns how many it did.
 */
export async function relinkPapers(
  database: Database,
  { only, signal }: { only?: string; signal?: AbortSignal } = {},
): Promise<number> {
  const stale = await database.write<{ id: string }>(
    `MATCH (p:Paper ${only ? "{id: $only}" : ""}) WHERE p.linkedWith <> $loads RETURN p.id AS id`,
    { only, loads: await activeLoads(database.write) },
  );
  for (const { id } of stale) {
    signal?.throwIfAborted();
    await database.transaction(async (run) => {
      await lockPapers(run, [id]);
      const whole = await readPaper(run, id);
      if (whole) await withEntities(run, [id], { id, text: whole.paper.text, chains: whole.chains });
    });
  }
  return stale.length;
}
