// A thread of openGraphPool.ts, with its own copy of the graph.
import { workerData } from "piscina";
import { openGraph, type Input } from "./openGraph.js";

const { file, threads } = workerData as { file: string; threads: number };
let opening: ReturnType<typeof openGraph> | undefined;

/** Without inputs it only opens the graph. */
export default async function run(inputs: Record<string, Input> | null): Promise<unknown> {
  const graph = await (opening ??= openGraph(file, threads));
  return inputs && graph(inputs);
}
