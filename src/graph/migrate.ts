import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SetupError } from "../paper/errors.js";
import { databaseCode, type Database } from "./database.js";

export interface Migration {
  readonly version: number;
  readonly name: string;
  readonly checksum: string;
  readonly statements: readonly string[];
}

const SHIPPED = fileURLToPath(new URL("../../migrations", import.meta.url));

export async function readMigrations(folder = SHIPPED): Promise<Migration[]> {
  const names = (await readdir(folder)).filter((name) => /^\d+-.*\.cypher$/.test(name)).sort();
  return Promise.all(
    names.map(async (name) => {
      const source = (await readFile(join(folder, name), "utf8")).replaceAll("\r\n", "\n");
      const statements = source
        .replace(/^\/\/.*/gm, "")
        .split(/;$/m)
        .filter((statement) => statement.trim() !== "");
      return {
        version: parseInt(name, 10),
        name,
        checksum: createHash("sha256").update(source).digest("hex"),
        statements,
      };
    }),
  );
}

/**
 * Applies the migrations that the database lacks, and returns their names. Neo4j cannot mix schema and
 * data in a transaction, so each statement commits alone and must be safe to repeat.
 */
export async function migrate(database: Database, given?: readonly Migration[]): Promise<string[]> {
  const migrations = given ?? (await readMigrations());
  if ((await pending(database, migrations)).length === 0) return [];
  await runStatement(
    database,
    "CREATE CONSTRAINT migration_lock IF NOT EXISTS FOR (n:MigrationLock) REQUIRE n.id IS UNIQUE",
  );
  // The lock is this open transaction's, so the database lets go of it if we die.
  return database.transaction(async (holding) => {
    await holding("MERGE (lock:MigrationLock {id: 1}) SET lock.takenAt = datetime()");
    const missing = await pending(database, migrations);
    for (const { statements, ...record } of missing) {
      for (const statement of statements) await runStatement(database, statement);
      await database.write("CALL db.awaitIndexes(600)");
      await database.write(
        "MERGE (m:Migration {version: $record.version}) SET m += $record, m.appliedAt = datetime()",
        { record },
      );
    }
    return missing.map((migration) => migration.name);
  });
}

async function runStatement(database: Database, statement: string): Promise<void> {
  try {
    await database.write(statement);
  } catch (error) {
    // IF NOT EXISTS does not cover a twin that another process creates at the same moment.
    if (!/Schema\.\w+AlreadyExists$/.test(databaseCode(error) ?? "")) throw error;
  }
}

async function pending(database: Database, migrations: readonly Migration[]): Promise<Migration[]> {
  const applied = await database.write<Omit<Migration, "statements">>(
    "MATCH (m:Migration) RETURN m.version AS version, m.name AS name, m.checksum AS checksum ORDER BY version DESC",
  );
  for (const { version, name, checksum } of applied) {
    const ours = migrations.find((migration) => migration.version === version);
    if (!ours)
      throw new SetupError(
        `The database is newer than this Throughline: it has migration ${name}. Upgrade Throughline.`,
      );
    if (ours.checksum !== checksum)
      throw new SetupError(`Migration ${ours.name} has changed since it was applied. Restore the original file.`);
  }
  return migrations.filter((migration) => !applied.some(({ version }) => version === migration.version));
}
