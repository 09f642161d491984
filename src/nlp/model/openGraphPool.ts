import { Piscina } from "piscina";
import type { Graph } from "./openGraph.js";

/** Each copy of the encoder takes about 100 MB. */
const MAX_COPIES = 4;
/** Idle copies end, so a model that nobody uses any more is freed. */
const IDLE_MS = 60_000;
/** The built file, which is the same path from `src` and from `dist`. */
const THREAD = new URL("../../../dist/nlp/model/graphThread.js", import.meta.url).href;

/**
 * Runs a graph on the CPU for several inputs at once. A window is too small to share between threads: copies that
 * each take a whole one never wait for each other, and lose nothing when Neo4j takes a core.
 */
export async function openGraphPool<Output extends string>(
  file: string,
  threads: number,
): Promise<{ run: Graph<Output>; copies: number }> {
  const each = Math.ceil(threads / MAX_COPIES);
  const copies = Math.floor(threads / each);
  const pool = new Piscina({
    filename: THREAD,
    workerData: { file, threads: each },
    execArgv: [],
    minThreads: 0,
    maxThreads: copies,
    idleTimeout: IDLE_MS,
    concurrentTasksPerWorker: 3,
  });
  await Promise.all(Array.from({ length: copies }, () => pool.run(null)));
  return { run: (inputs) => pool.run(inputs) as ReturnType<Graph<Output>>, copies };
}
