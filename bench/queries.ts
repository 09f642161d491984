import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../src/cli/client.js";
import { at } from "../src/paper/collections.js";
import { median, percentile, report, root, secondsOf } from "./measure.js";
import type { Server } from "./server.js";

const SUBJECTS = "{ entities(first: 2) { nodes { id } } papers(first: 1) { nodes { id } } }";
type Subjects = Record<"entities" | "papers", { nodes: { id: string }[] }>;

/** What the reader asks of an entity, and the docs have no example of. */
const READER = `
  query AllEntities { entities { totalCount nodes { name papers { totalCount } } } }
  query AllMentions { entity(id: "Pax6") { mentions { totalCount nodes { text } } } }
  query MentionsInPaper { entity(id: "Pax6") { mentions(paperId: "Pax6 keeps") { totalCount nodes { text } } } }
  query AllNeighbours { entity(id: "Pax6") { neighbours(within: 1, first: 12) { nodes { score entity { name } } } } }`;
const CLIENTS = 20;
const WARM_UP_ROUNDS = 40;

/** The queries of docs/queries.md and of the reader by name, put to the two commonest entities and one paper. */
async function documentedQueries(client: Client): Promise<Map<string, string>> {
  const { entities, papers } = await client.request<Subjects>(SUBJECTS);
  const subjects = {
    Pax6: at(entities.nodes, 0),
    "PR:000015426": at(entities.nodes, 1),
    "Pax6 keeps": at(papers.nodes, 0),
  };
  const page = await readFile(root("docs/queries.md"), "utf8");
  const examples = [...page.matchAll(/(?<=```graphql\n)query [^`]+/g)].map(([query]) => query);
  return new Map(
    [...examples, ...READER.trim().split("\n")].map((query) => [
      /query (\w+)/.exec(query)?.[1] ?? "",
      Object.entries(subjects).reduce(
        (text, [name, { id }]) => text.replaceAll(`"${name}"`, JSON.stringify(id)),
        query,
      ),
    ]),
  );
}

/** Puts each query to both graphs in turn, 100 times or for 15 seconds, once both are warm. */
export async function compareQueries(small: Client, large: Client): Promise<void> {
  const queries = await documentedQueries(large);
  for (let round = 0; round < WARM_UP_ROUNDS; round++)
    for (const query of queries.values()) await Promise.all([small.request(query), large.request(query)]);

  for (const [name, query] of queries) {
    const milliseconds = async (client: Client): Promise<number> =>
      1000 * (await secondsOf(() => client.request(query)));
    const turns: { small: number; large: number }[] = [];
    const deadline = Date.now() + 15_000;
    while (turns.length < 100 && (turns.length < 10 || Date.now() < deadline)) {
      turns.push({ small: await milliseconds(small), large: await milliseconds(large) });
    }
    const times = turns.map((turn) => turn.large);
    const spread = `median ${median(times).toFixed(0)} ms, p95 ${percentile(times, 0.95).toFixed(0)} ms`;
    report(
      `${name} (${spread})`,
      median(turns.map((turn) => turn.large / turn.small)),
      "times as long as in the small graph",
    );
  }
}

/** Clients that each wait a second after an answer and ask again, until `work` is done. Any failure rejects. */
export async function underLoad({ url, client }: Server, work: () => Promise<unknown>): Promise<void> {
  const queries = [...(await documentedQueries(client)).values()];
  const state = { done: false };
  const times: number[] = [];
  const ask = async (query: string): Promise<void> => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${url}/graphql`, { method: "POST", headers, body: JSON.stringify({ query }) });
    const { errors } = (await response.json()) as { errors?: unknown };
    if (errors) throw new Error(`A query failed under load: ${JSON.stringify(errors)}`);
  };
  const keepAsking = async (turn: number): Promise<void> => {
    await sleep((1000 * turn) / CLIENTS);
    for (; !state.done; turn++) {
      times.push(1000 * (await secondsOf(() => ask(at(queries, turn % queries.length)))));
      await sleep(1000);
    }
  };
  // Each reading starts the count anew.
  const longestStall = async (): Promise<number> =>
    1000 * Number(/^nodejs_eventloop_lag_max_seconds (.*)/m.exec(await (await fetch(`${url}/metrics`)).text())?.[1]);
  await longestStall();
  await Promise.all([
    work().finally(() => (state.done = true)),
    ...Array.from({ length: CLIENTS }, (_, turn) => keepAsking(turn)),
  ]);
  report(
    `With ${CLIENTS} clients during ingestion, none of ${times.length} queries failed; median`,
    median(times),
    "ms",
  );
  report("Their 95th percentile", percentile(times, 0.95), "ms");
  report("The longest stall of the server's event loop", await longestStall(), "ms");
}
