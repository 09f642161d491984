import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { createClient } from "../src/cli/client.js";
import { expandInputs } from "../src/cli/expandInputs.js";
import { connect } from "../src/graph/database.js";
import { homeOf, localConnection } from "../src/graph/local/dataFolder.js";
import { at } from "../src/paper/collections.js";
import { CLI, median, outputOf, percentile, report, secondsOf } from "./measure.js";
import { documentedQueries, timeQuery, underLoad } from "./queries.js";

const BATCH = 100;
const SAMPLE = 20;

/** Ingests a folder of papers into a new local Neo4j, and compares the last hundred with the first. */
export async function benchGraph(folder: string, dataDir: string): Promise<void> {
  const files = (await expandInputs([folder])).map((input) => input.name);
  if (files.length < 2 * (BATCH + SAMPLE)) throw new Error(`${folder} needs at least ${2 * (BATCH + SAMPLE)} papers.`);
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0", "--data-dir", dataDir], {
    env: { ...process.env, NEO4J_URI: "", REDIS_URL: "", THROUGHLINE_LOG_LEVEL: "warn" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /(\S+)\/graphql/.exec(line)?.[1];
      if (!url) continue;
      await measure(url, dataDir, files);
      break;
    }
  } finally {
    server.kill();
    await exited;
  }
  const [kilobytes = ""] = (await outputOf("du", "-sk", join(homeOf(dataDir), "data/databases"))).split("\t");
  report("Disk for a paper, without transaction logs", Number(kilobytes) / 1024 / files.length, "MB");
}

async function measure(url: string, dataDir: string, files: readonly string[]): Promise<void> {
  const client = createClient({ url, key: undefined });
  const database = await connect(await localConnection(dataDir));
  const count = async (cypher: string): Promise<number> => at(await database.read<{ n: number }>(cypher), 0).n;
  const words = (): Promise<number> => count("MATCH (p:Paper) RETURN sum(size(split(p.text, ' '))) AS n");
  const ingest = (batch: readonly string[]): Promise<number> =>
    secondsOf(() => outputOf(process.execPath, CLI, "ingest", "--url", url, ...batch));
  const perWord = async (batch: readonly string[]): Promise<number> => {
    const [before, seconds] = [await words(), await ingest(batch)];
    return seconds / ((await words()) - before);
  };
  try {
    const first = await perWord(files.slice(0, BATCH));
    const queries = await documentedQueries(client);
    const early = new Map<string, number>();
    for (const [name, query] of queries) early.set(name, (await timeQuery(client, query))[0]);

    const sample = files.slice(BATCH, BATCH + SAMPLE);
    const resolving = await secondsOf(() => outputOf(process.execPath, CLI, "resolve", ...sample));
    report("Ingestion takes", (await ingest(sample)) / resolving, "times as long as `resolve`");
    const middle = files.slice(BATCH + SAMPLE, -BATCH);
    const loaded = await underLoad(url, [...queries.values()], 20, ingest(middle.slice(0, 5)));
    report(`With 20 clients during ingestion, none of ${loaded.length} queries failed; median`, median(loaded), "ms");
    report("Their 95th percentile", percentile(loaded, 0.95), "ms");
    if (middle.length > 5) await ingest(middle.slice(5));

    const last = await perWord(files.slice(-BATCH));
    report(`Ingestion of the last ${BATCH} of ${files.length} papers`, 1 / last, "words a second");
    report("That takes, for a word", last / first, "times as long as the first");
    report("Words in a paper", (await words()) / files.length, "");
    report("Nodes for a paper", (await count("MATCH (n) RETURN count(n) AS n")) / files.length, "");
    report("Relationships for a paper", (await count("MATCH ()-[r]->() RETURN count(r) AS n")) / files.length, "");
    for (const [name, query] of queries) {
      const [usual, slow] = await timeQuery(client, query);
      report(`${name}: ${(usual / (early.get(name) ?? 0)).toFixed(1)} times as long as at ${BATCH}; p95`, slow, "ms");
    }
  } finally {
    await database.close();
  }
}
