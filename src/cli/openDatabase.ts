import type { Config } from "../config.js";
import { connect, type Database } from "../graph/database.js";
import { isDataFolderInUse, localConnection } from "../graph/local/dataFolder.js";
import { startNeo4j } from "../graph/local/startNeo4j.js";
import { migrate } from "../graph/migrate.js";
import type { Lifetime } from "./lifetime.js";

export interface OpenDatabase {
  readonly database: Database;
  readonly migrated: readonly string[];
  /** Set when this process started the local Neo4j. */
  readonly localBrowserUrl: string | undefined;
}

export const printStatus = (message: string): void => {
  console.error(message);
};

/**
 * Connects to NEO4J_URI or to the local Neo4j, and migrates. A command that can `share` uses the local
 * Neo4j of a running server. Otherwise it starts its own, which stops when the command does.
 */
export async function openDatabase(
  config: Config,
  { defer, signal }: Lifetime,
  share: boolean,
  onStatus = printStatus,
): Promise<OpenDatabase> {
  const { dataDir } = config.local;
  const running = config.neo4j || (share && (await isDataFolderInUse(dataDir)) && (await localConnection(dataDir)));
  const local = running
    ? { connection: running, browserUrl: undefined }
    : await startNeo4j({ ...config.local, onStatus }, signal);
  if ("stop" in local) defer(() => local.stop());
  const database = await connect(local.connection, config.queries.timeoutMs);
  defer(() => database.close());
  return { database, migrated: await migrate(database), localBrowserUrl: local.browserUrl };
}
