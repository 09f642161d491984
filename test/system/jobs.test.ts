import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "graphql-ws";
import { beforeAll, expect, test } from "vitest";
import WebSocket from "ws";
import { locateModel } from "../../src/nlp/model/locateModel.js";
import { fakeService } from "../support/fakeService.js";
import { sharedNeo4j } from "../support/neo4j.js";
import { jats, LENS, withId } from "../support/papers.js";
import { eventually, signalPipeline, workbench } from "../support/processes.js";
import { snapshot } from "../support/snapshot.js";

const neo4j = sharedNeo4j();
const bench = workbench();
const pmc = fakeService();

const start = (env) =>
  bench.serve({
    ...neo4j.env,
    ...{ THROUGHLINE_EUROPE_PMC_URL: pmc.url, THROUGHLINE_EUTILS_URL: pmc.url },
    ...{
      THROUGHLINE_JOB_ATTEMPTS: "2",
      THROUGHLINE_JOB_BACKOFF_MS: "50",
      THROUGHLINE_JOB_LEASE_MS: "3000",
      THROUGHLINE_MAX_QUEUED_JOBS: "2",
    },
    ...env,
  });
let server;
beforeAll(async () => (server = await start()));

const change = async (mutation, id) =>
  (await server.query(`mutation ($id: ID!) { ${mutation}(id: $id) { job { status } userErrors { code } } }`, { id }))[
    mutation
  ];
const article = (number, words) => jats(`<p>${words}</p>`, withId("pmc", number));
const LONG = LENS.replaceAll("\n", " ").repeat(40);

/** Starts a job whose download does not end until it is let go. */
async function heldJob(number) {
  let letGo;
  const held = new Promise((resolve) => (letGo = resolve));
  pmc.answer = () => held.then(() => [200, article(number, "It came.")]);
  const { id } = (await server.submit({ identifier: `PMC${number}` })).job;
  await server.untilStatus(id, "RUNNING");
  return { id, letGo };
}

test("a subscription reports progress until the job is done", async () => {
  const { id } = (await server.submit({ text: LONG.slice(0, 20_000) })).job;
  const client = createClient({ url: `${server.url.replace("http", "ws")}/graphql`, webSocketImpl: WebSocket });
  const seen = [];
  for await (const { data } of client.iterate({
    query: `subscription { jobProgress(id: "${id}") { status progress } }`,
  }))
    seen.push(data.jobProgress);
  expect(seen.some(({ status, progress }) => status === "RUNNING" && progress > 0 && progress < 1)).toBe(true);
  expect(seen.at(-1)).toEqual({ status: "DONE", progress: 1 });
  expect(await server.query(`{ job(id: "${id}") { device } }`)).toEqual({ job: { device: "cpu" } });
});

test("a passing fault is retried, and a job that ran out of attempts can be retried by hand", async () => {
  pmc.answer = () => [200, "<html>Down for maintenance</html>"];
  const failed = await server.ingest({ identifier: "PMC1" });
  expect(failed).toMatchObject({ status: "FAILED", attempts: 2, error: { code: "SOURCE_UNAVAILABLE" } });
  expect((await server.query("{ jobs(status: FAILED) { nodes { id label } } }")).jobs.nodes).toEqual([
    { id: failed.id, label: "PMC1" },
  ]);

  pmc.answer = () => [200, article(1, "It is back.")];
  expect((await change("retryJob", failed.id)).userErrors).toEqual([]);
  expect(await server.finished(failed.id)).toMatchObject({
    status: "DONE",
    error: null,
    papers: [{ id: "pmcid:PMC1" }],
  });
  expect((await change("retryJob", failed.id)).userErrors).toEqual([{ code: "WRONG_STATE" }]);
});

test("a full queue refuses, and cancelled jobs write nothing", async () => {
  const before = await snapshot(neo4j);
  const { id, letGo } = await heldJob(2);
  const queued = [await server.submit({ text: "One." }), await server.submit({ text: "Two." })].map(
    (answer) => answer.job.id,
  );
  expect((await server.submit({ text: "Three." })).userErrors).toMatchObject([{ code: "QUEUE_FULL" }]);
  for (const one of [...queued, id])
    expect(await change("cancelJob", one)).toEqual({ job: { status: "FAILED" }, userErrors: [] });
  letGo();
  expect((await server.ingest({ identifier: "PMC1" })).status).toBe("DONE"); // the queue has moved on
  expect((await server.job(id)).error.code).toBe("CANCELLED");
  expect(await snapshot(neo4j)).toEqual(before);
});

test("a paper that keeps killing its process fails, its old copy stays, and the queue goes on", async () => {
  const before = await snapshot(neo4j);
  const { id } = (await server.submit({ text: article(1, LONG) })).job;
  for (const attempts of [1, 2]) {
    await eventually(async () =>
      expect(await server.job(id)).toMatchObject({ attempts, progress: expect.toSatisfy((share) => share > 0) }),
    );
    expect(signalPipeline(server, "SIGKILL")).toBe(true);
  }
  expect(await server.finished(id)).toMatchObject({ status: "FAILED", error: { code: "PIPELINE_CRASHED" } });
  expect(await snapshot(neo4j)).toEqual(before);
  expect((await server.ingest({ text: "Next." })).status).toBe("DONE");
});

test("readers never see half a paper while it is replaced", async () => {
  const { id } = (await server.submit({ text: article(1, LONG.slice(0, 20_000)) })).job;
  const seen = new Set();
  for (let status = ""; status !== "DONE";) {
    ({ status } = await server.job(id));
    const { paper } = await server.query('{ paper(id: "PMC1") { mentions { totalCount } } }');
    seen.add(paper.mentions.totalCount);
  }
  expect(seen.size).toBe(2);
});

/** Runs `work` while a transaction holds a paper's lock, so that any write of the paper waits. */
const whileLocked = (id, work) =>
  neo4j.database.transaction(async (run) => {
    await run("MATCH (p:Paper {id: $id}) SET p.id = $id", { id });
    return work();
  });
const submitted = async (input) => (await server.submit(input)).job.id;

test("the next paper is resolved while one is being written", async () => {
  const jobs = await whileLocked("pmcid:PMC1", async () => {
    const ids = [await submitted({ text: article(1, "Slow.") }), await submitted({ text: article(4, "Next.") })];
    await eventually(async () => expect((await server.job(ids[1])).progress).toBe(0.85));
    expect((await server.job(ids[0])).status).toBe("RUNNING");
    return ids;
  });
  for (const id of jobs) expect((await server.finished(id)).status).toBe("DONE");
});

test.each([
  ["the text that it replaces", { text: article(4, "Next.") }, "INGESTED", "Next."],
  ["its identifier", { identifier: "PMC4" }, "UNCHANGED", "Newer."],
])("a job for %s waits for a paper that is being written", async (_, input, outcome, words) => {
  const id = await whileLocked("pmcid:PMC4", async () => {
    await submitted({ text: article(4, "Newer.") });
    const second = await submitted(input);
    await server.untilStatus(second, "RUNNING");
    return second;
  });
  await server.finished(id);
  expect(await server.query(`{ job(id: "${id}") { results { outcome } } paper(id: "PMC4") { text } }`)).toEqual({
    job: { results: [{ outcome }] },
    paper: { text: expect.stringContaining(words) },
  });
});

test("SIGTERM lets the running job finish", async () => {
  const { id, letGo } = await heldJob(3);
  const stopped = server.stop();
  await server.untilSaid(/Stopping/);
  letGo();
  expect(await stopped).toBe(0);
  expect(await neo4j.cypher("MATCH (n:Job {id: $id}) RETURN n.status AS status", { id })).toEqual([{ status: "DONE" }]);
});

test.each([
  ["SIGTERM", 1],
  ["SIGKILL", 2],
])("a job cut short by %s is resumed at the next start", async (signal, attempts) => {
  server = await start({ THROUGHLINE_DRAIN_MS: "100" });
  const { id, letGo } = await heldJob(10 + attempts);
  await server.stop(signal);
  letGo();
  server = await start();
  expect(await server.finished(id)).toMatchObject({ status: "DONE", attempts });
  await server.stop();
});

test("a process that hangs is replaced", async () => {
  server = await start({ THROUGHLINE_JOB_STALL_MS: "20000" });
  await server.ingest({ text: "Warm." });
  expect(signalPipeline(server, "SIGSTOP")).toBe(true);
  expect(await server.ingest({ text: "Stuck." })).toMatchObject({ status: "DONE", attempts: 2 });
  await server.stop();
});

test("`reprocess` runs again the papers that another model made", async () => {
  const folder = bench.folder();
  cpSync((await locateModel({ model: process.env.THROUGHLINE_MODEL })).folder, folder, { recursive: true });
  writeFileSync(
    join(folder, "manifest.json"),
    readFileSync(join(folder, "manifest.json"), "utf8").replace("craft-minilm", "newer"),
  );
  const { version } = await locateModel({ model: folder });
  await neo4j.cypher("MATCH (p:Paper) WHERE p.id <> 'pmcid:PMC3' SET p.model = $version", { version });
  server = await start({ THROUGHLINE_MODEL: folder });
  expect((await bench.run(["reprocess", "--url", server.url])).stdout).toBe("ingested\tpmcid:PMC3\tpmcid:PMC3\n");
  expect((await server.query('{ paper(id: "PMC3") { model text } }')).paper).toEqual({
    model: expect.stringMatching(/^newer@/),
    text: "A title\n\nIt came.",
  });
  expect((await bench.run(["reprocess", "--url", server.url])).stderr).toBe("Nothing to do.\n");
});
