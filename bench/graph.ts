import { join } from "node:path";
import { expandInputs } from "../src/cli/expandInputs.js";
import { homeOf } from "../src/graph/local/dataFolder.js";
import { writePaper } from "../src/graph/papers/writePaper.js";
import { at, chunks, sumBy } from "../src/paper/collections.js";
import { CLI, median, outputOf, report, secondsOf } from "./measure.js";
import { compareQueries, underLoad } from "./queries.js";
import { withServer, type Server } from "./server.js";
import { stockOf, type Stock } from "./stock.js";

const SMALL = 100;
/** The last papers go in by `throughline ingest`. */
const [BATCHES, BATCH] = [5, 10];
const SENT = BATCHES * BATCH;

export interface GraphOptions {
  readonly papers: string;
  readonly resolve?: number;
  readonly cache?: string;
}

/** Compares a graph of all the papers with one of a hundred. They take turns, so a machine's drift hits both alike. */
export async function benchGraph({ papers, resolve = Infinity, cache }: GraphOptions, scratch: string): Promise<void> {
  const files = (await expandInputs([papers])).map((input) => input.name);
  if (files.length < 3 * SMALL + SENT) throw new Error(`${papers} needs at least ${3 * SMALL + SENT} papers.`);
  const [stored, sent] = [files.slice(0, -SENT), files.slice(-SENT)];
  const stock = await stockOf(stored.slice(0, resolve), cache ?? join(scratch, "cache"));

  await withServer(join(scratch, "large"), async (large) => {
    await benchStoring(large, stock, stored.length);
    // Before the second Neo4j starts, as Java's compiler would take a core from the first for a minute.
    await benchIngesting(large, sent);
    await withServer(join(scratch, "small"), async (small) => {
      await store(small, stock, SMALL);
      await compareQueries(small.client, large.client);
    });
    await deleteNewest(large, BATCH);
    await underLoad(large, () => ingest(large, sent.slice(-BATCH)));
    await reportSize(large, files.length);
  });
  const disk = await outputOf("du", "-sk", join(homeOf(join(scratch, "large")), "data/databases/neo4j"));
  report("Disk for a paper, without transaction logs", parseInt(disk, 10) / 1024 / files.length, "MB");
}

/** Writes papers as their jobs would, and returns what each took. */
async function store({ database }: Server, stock: Stock, count: number): Promise<{ seconds: number; words: number }[]> {
  const costs = [];
  for (let index = 0; index < count; index++) {
    const { paper, annotations } = await stock(index);
    const seconds = await secondsOf(() => database.transaction((run) => writePaper(run, paper, annotations)));
    costs.push({ seconds, words: paper.text.split(/\s+/).length });
  }
  return costs;
}

async function benchStoring(server: Server, stock: Stock, count: number): Promise<void> {
  const costs = await store(server, stock, count);
  const perWord = (from: number): number =>
    median(costs.slice(from, from + SMALL).map((cost) => cost.seconds / cost.words));
  const last = perWord(count - SMALL);
  report("Words in a paper", sumBy(costs, (cost) => cost.words) / count, "");
  report("Storing a paper of the last hundred", median(costs.slice(-SMALL).map((cost) => cost.seconds)), "s");
  report("For a word, that takes", last / perWord(0), "times as long as in the first hundred");
  report("With Java warm in both, it takes", last / perWord(SMALL), "times as long as in the second hundred");
}

const ingest = ({ url }: Server, files: readonly string[]): Promise<number> =>
  secondsOf(() => outputOf(process.execPath, CLI, "ingest", "--url", url, ...files));

async function benchIngesting(server: Server, files: readonly string[]): Promise<void> {
  const rounds = [];
  for (const batch of chunks(files, BATCH)) {
    rounds.push({
      ingest: await ingest(server, batch),
      resolve: await secondsOf(() => outputOf(process.execPath, CLI, "resolve", ...batch)),
    });
  }
  report("Ingesting a paper into the large graph", median(rounds.map((round) => round.ingest / BATCH)), "s");
  report("That takes", median(rounds.map((round) => round.ingest / round.resolve)), "times as long as `resolve`");
}

async function deleteNewest({ client, database }: Server, count: number): Promise<void> {
  const newest = `MATCH (paper:Paper) RETURN paper.id AS id ORDER BY paper.ingestedAt DESC LIMIT ${count}`;
  for (const { id } of await database.read<{ id: string }>(newest))
    await client.request("mutation ($id: ID!) { deletePaper(id: $id) { deletedId } }", { id });
}

async function reportSize({ database }: Server, papers: number): Promise<void> {
  const patterns = { Nodes: "()", Mentions: "(:Mention)", Entities: "(:Entity)", Relationships: "()-[]->()" };
  for (const [name, pattern] of Object.entries(patterns)) {
    const rows = await database.read<{ count: number }>(`MATCH ${pattern} RETURN count(*) AS count`);
    report(`${name} for a paper`, at(rows, 0).count / papers, "");
  }
}
