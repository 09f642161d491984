import { randomUUID } from "node:crypto";
import { chunks } from "../../paper/collections.js";
import type { Dictionary, DictionaryEntry } from "../../paper/dictionary.js";
import { shorten } from "../../paper/span.js";
import type { Database, Run } from "../database.js";
import type { Identity } from "../rows.js";

const BATCH = 10_000;

/** The load that each dictionary is at, in the order of their names, which is their precedence. */
export async function activeLoads(run: Run): Promise<string[]> {
  const rows = await run<{ load: string }>("MATCH (d:Dictionary) RETURN d.load AS load ORDER BY d.name");
  return rows.map((row) => row.load);
}

/** The dictionary term of each identity that has one, found by its ontology id or else by its name. */
export async function lookUp(
  run: Run,
  identities: readonly Identity[],
  loads: readonly string[],
): Promise<Map<string, Omit<DictionaryEntry, "key">>> {
  if (loads.length === 0) return new Map();
  const wanted = [...new Map(identities.map(({ identity, type, key }) => [identity, `${type}:${key}`]))];
  const rows = await run<DictionaryEntry & { identity: string }>(
    `UNWIND $wanted AS keys MATCH (entry:DictionaryEntry) WHERE entry.key IN keys AND entry.load IN $loads
    RETURN keys[0] AS identity, entry.concept AS concept, entry.label AS label
    ORDER BY entry.load DESC, entry.key = keys[0]`,
    { wanted, loads },
  );
  return new Map(rows.map((row) => [row.identity, row])); // the last row of each wins
}

/** Entries are written under a new load that nothing reads, and one small write then makes it the live one. */
export async function storeDictionary(database: Database, { name, termCount, entries }: Dictionary): Promise<void> {
  const load = `${name} ${randomUUID()}`;
  try {
    for (const batch of chunks(entries, BATCH)) {
      const rows = batch.map((entry) => ({ ...entry, label: shorten(entry.label, 200) }));
      await database.write("UNWIND $rows AS row CREATE (entry:DictionaryEntry {load: $load}) SET entry += row", {
        rows,
        load,
      });
    }
    await database.write("MERGE (d:Dictionary {name: $name}) SET d.load = $load, d.termCount = $termCount", {
      name,
      load,
      termCount,
    });
  } finally {
    await dropUnusedEntries(database, name);
  }
}

export async function removeDictionary(database: Database, name: string): Promise<boolean> {
  const [removed] = await database.write<{ name: string }>(
    "MATCH (d:Dictionary) WHERE toLower(d.name) = toLower($name) WITH d, d.name AS name DELETE d RETURN name",
    { name },
  );
  if (removed) await dropUnusedEntries(database, removed.name);
  return removed !== undefined;
}

export function listDictionaries(database: Database): Promise<Pick<Dictionary, "name" | "termCount">[]> {
  return database.read("MATCH (d:Dictionary) RETURN d.name AS name, d.termCount AS termCount ORDER BY name");
}

async function dropUnusedEntries(database: Database, name: string): Promise<void> {
  const loads = await activeLoads(database.write);
  for (let dropped = BATCH; dropped === BATCH;) {
    const [result] = await database.write<{ dropped: number }>(
      `MATCH (entry:DictionaryEntry) WHERE entry.load STARTS WITH $prefix AND NOT entry.load IN $loads
      WITH entry LIMIT $limit DELETE entry RETURN count(*) AS dropped`,
      { prefix: `${name} `, loads, limit: BATCH },
    );
    dropped = result?.dropped ?? 0;
  }
}
