import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { createClient, type Client } from "../src/cli/client.js";
import { connect, type Database } from "../src/graph/database.js";
import { localConnection } from "../src/graph/local/dataFolder.js";
import { CLI } from "./measure.js";

export interface Server {
  readonly url: string;
  readonly client: Client;
  readonly database: Database;
}

/** Runs `work` against `throughline serve` and a local Neo4j of its own. It is never the user's. */
export async function withServer(dataDir: string, work: (server: Server) => Promise<void>): Promise<void> {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--data-dir", dataDir], {
    env: { ...process.env, NEO4J_URI: "", REDIS_URL: "", THROUGHLINE_LOG_LEVEL: "warn" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  try {
    for await (const line of createInterface(child.stdout)) {
      const url = /(\S+)\/graphql/.exec(line)?.[1];
      if (!url) continue;
      const database = await connect(await localConnection(dataDir));
      await work({ url, client: createClient({ url, key: undefined }), database }).finally(() => database.close());
      return;
    }
    throw new Error("The server did not start.");
  } finally {
    child.kill();
    await exited;
  }
}
