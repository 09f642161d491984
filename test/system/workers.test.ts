import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { sharedNeo4j } from "../support/neo4j.js";
import { jats, withId } from "../support/papers.js";
import { clientOf, eventually, freePort, signalPipeline, workbench } from "../support/processes.js";
import { redisProgram } from "../support/programs.js";
import { snapshot } from "../support/snapshot.js";

// `npm run test:faults` is the full run.
const PAPERS = Number(process.env.FAULT_PAPERS ?? 20);
const KILLS = Number(process.env.FAULT_KILLS ?? 5);
const SEED = Number(process.env.FAULT_SEED ?? 1);

const neo4j = sharedNeo4j();
const bench = workbench();
const GENES = ["TP53", "MDM2", "Pax6", "Sox2", "BRCA1", "EGFR", "Shh"];

let api, redis, server, workers;

/** A process that is started again whenever it ends, as a service manager would. */
function supervised(start, ready) {
  const service = { running: start(), ready: () => service.running.untilSaid(ready) };
  service.revive = () => {
    if (service.running.child.exitCode !== null || service.running.child.signalCode) service.running = start();
  };
  return service;
}

beforeAll(async () => {
  const [program, redisPort, port] = [redisProgram(), await freePort(), await freePort()];
  const env = {
    ...neo4j.env,
    REDIS_URL: `redis://127.0.0.1:${redisPort}`,
    THROUGHLINE_THREADS: "1",
    THROUGHLINE_JOB_LEASE_MS: "5000",
    THROUGHLINE_JOB_BACKOFF_MS: "200",
  };
  redis = supervised(
    () => bench.launch(program, ["--port", String(redisPort), "--bind", "127.0.0.1", "--save", ""]),
    /Ready to accept/,
  );
  server = supervised(() => bench.start(["serve", "--port", String(port)], env), /is ready/);
  workers = [0, 1, 2].map(() => supervised(() => bench.start(["worker"], env), /is ready/));
  api = clientOf(`http://127.0.0.1:${port}`);
  for (const service of [redis, server, ...workers]) await service.ready();
});

const reviveAll = () => [redis, server, ...workers].forEach((service) => service.revive());

/** Sends a paper until the server has accepted it. */
const send = (text) => eventually(async () => (reviveAll(), (await api.submit({ text })).job.id));

async function untilSettled(ids) {
  const jobs = await eventually(async () => {
    reviveAll();
    const all = await neo4j.cypher(
      "MATCH (n:Job) RETURN n.id AS id, n.status AS status, n.attempts AS attempts, n.errorMessage AS error",
    );
    expect(all.filter(({ status }) => status === "QUEUED" || status === "RUNNING")).toEqual([]);
    return all;
  }, 600_000);
  expect(jobs.filter((job) => job.status !== "DONE")).toEqual([]);
  expect(jobs.map((job) => job.id)).toEqual(expect.arrayContaining(ids));
  return jobs;
}

test("20 papers that share entities, written at once by 3 workers, all land with one node for each entity", async () => {
  const texts = Array.from({ length: 20 }, (_, index) =>
    jats(`<p>${index % 2 ? "Pax6 binds Sox2." : "Sox2 binds Pax6."}</p>`, withId("pmc", index + 1)),
  );
  await untilSettled(await Promise.all(texts.map(send)));
  const genes = await neo4j.cypher(
    "MATCH (e:Entity {type: 'GENE'}) RETURN e.name AS name, COUNT { (e)<-[:DISCUSSES]-() } AS papers ORDER BY name",
  );
  expect(genes).toEqual([
    { name: "Pax6", papers: 20 },
    { name: "Sox2", papers: 20 },
  ]);
  for (const worker of workers) await worker.running.untilSaid(/job finished/);
  expect(server.running.stderr).not.toContain("job finished");
});

test(
  `${PAPERS} papers give the same graph through ${KILLS} kills as without them`,
  { timeout: 1_800_000 },
  async ({ annotate }) => {
    const texts = Array.from({ length: PAPERS }, (_, index) => {
      const [a, b] = [GENES[index % 7], GENES[(3 * index + 1) % 7]];
      return `Report ${index}\n\n${a} is expressed in the retina of mice. It binds ${b}. These mice lack ${b}, and they develop cataract.`;
    });
    await neo4j.empty();
    await untilSettled(await Promise.all(texts.map(send)));
    const undisturbed = await snapshot(neo4j);
    expect(undisturbed.nodes.filter((node) => node.label === "Paper")).toHaveLength(PAPERS);
    await neo4j.empty();

    const kills = [
      (pick) =>
        eventually(() =>
          expect([0, 1, 2].some((step) => signalPipeline(workers[(pick + step) % 3].running, "SIGKILL"))).toBe(true),
        ),
      (pick) => workers[pick].running.stop("SIGKILL"),
      () => server.running.stop("SIGKILL"),
      () => redis.running.stop("SIGKILL"),
      () => process.kill(Number(readFileSync(join(neo4j.connection.dataDir, "neo4j.pid"), "utf8")), "SIGKILL"),
    ];
    const plan = fc.sample(fc.noBias(fc.tuple(fc.nat(2), fc.nat(400))), { seed: SEED, numRuns: KILLS });
    const ids = [];
    for (const [round, [pick, delay]] of plan.entries()) {
      // Each kill follows its own share of the papers, so that it lands while they are being worked on.
      ids.push(...(await Promise.all(texts.filter((_, index) => index % KILLS === round).map(send))));
      await sleep(delay);
      await kills[round % kills.length](pick);
    }
    const jobs = await untilSettled(ids);
    await annotate(`${jobs.filter((job) => job.attempts > 1).length} of ${jobs.length} jobs needed another attempt`);
    expect(await snapshot(neo4j)).toEqual(undisturbed);
  },
);

test("a worker stops cleanly on SIGTERM", async () => {
  await workers[0].ready();
  expect(await workers[0].running.stop()).toBe(0);
});

test("the server and a worker stop on SIGTERM while Redis is down", { timeout: 60_000 }, async () => {
  for (const service of [server, workers[1]]) await service.ready();
  await redis.running.stop("SIGKILL");
  await api.submit({ text: "This paper waits for Redis." });
  expect(await Promise.all([server, workers[1]].map(({ running }) => running.stop()))).toEqual([0, 0]);
});
