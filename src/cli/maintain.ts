import { existsSync } from "node:fs";
import type { Config } from "../config.js";
import { backUp, restore } from "../graph/local/backup.js";
import type { LocalOptions } from "../graph/local/startNeo4j.js";
import { SetupError } from "../paper/errors.js";
import { withLifetime } from "./lifetime.js";
import { openDatabase, printStatus } from "./openDatabase.js";

export function migrateCommand(config: Config): Promise<void> {
  return withLifetime(async (lifetime) => {
    const { migrated } = await openDatabase(config, lifetime, true);
    console.log(migrated.map((name) => `Applied ${name}`).join("\n") || "The database is up to date.");
  });
}

function localOptions(config: Config): LocalOptions {
  if (config.neo4j)
    throw new SetupError(
      "Backup and restore cover the local database. For the one at NEO4J_URI, use neo4j-admin or your host's snapshots.",
    );
  return { ...config.local, preferUsualPorts: false, onStatus: printStatus };
}

export async function backupCommand(config: Config, file: string): Promise<void> {
  await backUp(localOptions(config), file);
  console.log(`Wrote ${file}`);
}

export async function restoreCommand(config: Config, file: string, replace: boolean): Promise<void> {
  if (!existsSync(file)) throw new SetupError(`There is no file ${file}.`);
  await restore(localOptions(config), file, replace);
  console.log(`Restored ${file} into ${config.local.dataDir}`);
}
