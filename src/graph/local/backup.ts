import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { SetupError } from "../../paper/errors.js";
import { configFileOf, homeOf, runAdmin, takeDataFolder } from "./dataFolder.js";
import { installNeo4j } from "./installNeo4j.js";
import { startNeo4j, type LocalOptions } from "./startNeo4j.js";

const STORES = ["databases", "transactions"];
const storeOf = (dataDir: string, kind: string): string => join(homeOf(dataDir), "data", kind, "neo4j");
const hasDatabase = (dataDir: string): boolean => existsSync(storeOf(dataDir, "databases"));

/** Writes a Neo4j dump of the local database. Neo4j Community can only dump one that is stopped. */
export async function backUp(options: LocalOptions, file: string): Promise<void> {
  const { dataDir } = options;
  if (!hasDatabase(dataDir)) throw new SetupError(`${dataDir} has no database. Check --data-dir.`);
  if (existsSync(file)) throw new SetupError(`${file} exists. Give the backup a new name.`);
  // A store that was not shut down cleanly cannot be dumped, and starting it recovers it.
  await (await startNeo4j(options)).stop();
  await withScratch(dataDir, async (scratch) => {
    await runAdmin(await installNeo4j(options), dataDir, "database", "dump", "neo4j", `--to-path=${scratch}`);
    await copyFile(join(scratch, "neo4j.dump"), file, constants.COPYFILE_EXCL);
  });
}

/** Loads a dump beside the database and only then swaps it in, so a broken dump costs nothing. */
export async function restore(options: LocalOptions, file: string, replace: boolean): Promise<void> {
  const { dataDir } = options;
  if (hasDatabase(dataDir) && !replace)
    throw new SetupError(`${dataDir} has a database. Add --replace to overwrite it.`);
  await withScratch(dataDir, async (scratch) => {
    await copyFile(file, join(scratch, "neo4j.dump"));
    await mkdir(join(homeOf(scratch), "conf"), { recursive: true });
    await writeFile(configFileOf(scratch), "");
    await runAdmin(await installNeo4j(options), scratch, "database", "load", "neo4j", `--from-path=${scratch}`);
    for (const kind of STORES) {
      await rm(storeOf(dataDir, kind), { recursive: true, force: true });
      await mkdir(join(storeOf(dataDir, kind), ".."), { recursive: true });
      await rename(storeOf(scratch, kind), storeOf(dataDir, kind));
    }
  });
}

async function withScratch(dataDir: string, work: (scratch: string) => Promise<void>): Promise<void> {
  const release = await takeDataFolder(dataDir);
  const scratch = await mkdtemp(join(dataDir, "dump-"));
  try {
    await work(scratch);
  } finally {
    await rm(scratch, { recursive: true, force: true });
    await release();
  }
}
