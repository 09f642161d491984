import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../src/cli/client.js";
import { at } from "../src/paper/collections.js";
import { median, percentile, root, secondsOf } from "./measure.js";

const SUBJECTS = "{ entities(first: 2) { nodes { id } } papers(first: 1) { nodes { id } } }";
type Subjects = Record<"entities" | "papers", { nodes: { id: string }[] }>;

/** The queries of docs/queries.md by name, put to the two commonest entities and one paper. */
export async function documentedQueries(client: Client): Promise<Map<string, string>> {
  const { entities, papers } = await client.request<Subjects>(SUBJECTS);
  const subjects = {
    Pax6: at(entities.nodes, 0),
    "PR:000015426": at(entities.nodes, 1),
    "Pax6 keeps": at(papers.nodes, 0),
  };
  const page = Object.entries(subjects).reduce(
    (text, [example, { id }]) => text.replaceAll(`"${example}"`, JSON.stringify(id)),
    await readFile(root("docs/queries.md"), "utf8"),
  );
  return new Map(
    [...page.matchAll(/```graphql\n(query (\w+)[^`]+)```/g)].map(([, query = "", name = ""]) => [name, query]),
  );
}

/** The median and 95th percentile of a query in milliseconds, once it is warm. */
export async function timeQuery(client: Client, query: string): Promise<[median: number, p95: number]> {
  const times: number[] = [];
  const deadline = Date.now() + 10_000;
  while (times.length < 60 && (times.length < 6 || Date.now() < deadline)) {
    times.push(1000 * (await secondsOf(() => client.request(query))));
  }
  const warm = times.slice(Math.floor(times.length / 3));
  return [median(warm), percentile(warm, 0.95)];
}

/** Clients that each ask a query a second until `work` is done. Any failure rejects. */
export async function underLoad(
  url: string,
  queries: readonly string[],
  clients: number,
  work: Promise<unknown>,
): Promise<number[]> {
  const state = { done: false };
  const times: number[] = [];
  const ask = async (query: string): Promise<void> => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${url}/graphql`, { method: "POST", headers, body: JSON.stringify({ query }) });
    const { errors } = (await response.json()) as { errors?: unknown };
    if (errors) throw new Error(`A query failed under load: ${JSON.stringify(errors)}`);
  };
  const keepAsking = async (turn: number): Promise<void> => {
    await sleep((1000 * turn) / clients);
    for (; !state.done; turn++) {
      times.push(1000 * (await secondsOf(() => ask(at(queries, turn % queries.length)))));
      await sleep(1000);
    }
  };
  await Promise.all([
    work.finally(() => (state.done = true)),
    ...Array.from({ length: clients }, (_, turn) => keepAsking(turn)),
  ]);
  return times;
}
