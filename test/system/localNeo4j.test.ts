import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LENS } from "../support/papers.js";
import { workbench } from "../support/processes.js";

const bench = workbench();
const dataDir = join(bench.folder(), "a folder with spaces");
const EVERYTHING = "{ papers { nodes { export(format: JSONL) } } }";
const serve = (folder) => bench.serve({}, ["--data-dir", folder]);
const isServing = (url) =>
  fetch(url).then(
    (response) => response.ok,
    () => false,
  );
const browserOf = async (running) => (await running.untilSaid(/Neo4j Browser +(\S+)/))[1];

let server, stored;

test("`serve` starts Neo4j with its Browser, on loopback and behind a generated password", async () => {
  server = await serve(dataDir);
  await server.ingest({ text: LENS });
  stored = await server.query(EVERYTHING);
  const browser = await browserOf(server);
  expect(browser).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await (await fetch(browser)).text()).toContain("<title>Neo4j Browser</title>");

  const file = join(dataDir, "neo4j-password");
  expect(server.stdout).toContain(`as neo4j, with the password in ${file}`);
  expect(statSync(file).mode & 0o077).toBe(0);
  const logIn = async (password) =>
    (
      await fetch(new URL("/db/neo4j/tx/commit", browser), {
        method: "POST",
        headers: { authorization: `Basic ${btoa(`neo4j:${password}`)}`, "content-type": "application/json" },
        body: '{"statements": []}',
      })
    ).status;
  expect([await logIn(readFileSync(file, "utf8").trim()), await logIn("neo4j")]).toEqual([200, 401]);
});

test("other commands share the running database, and a second server on the folder is refused", async () => {
  const [shared, second] = await Promise.all([
    bench.run(["migrate", "--data-dir", dataDir]),
    bench.run(["serve", "--port", "0", "--data-dir", dataDir]),
  ]);
  expect(shared.stdout).toBe("The database is up to date.\n");
  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Another Throughline is using/) });
});

test("after SIGKILL, the next start replaces the Neo4j left running, and the data is still there", async () => {
  const leftover = await browserOf(server);
  await server.stop("SIGKILL");
  expect(await isServing(leftover)).toBe(true);
  server = await serve(dataDir);
  expect(await isServing(leftover)).toBe(false);
  expect(await server.query(EVERYTHING)).toEqual(stored);
});

test("Neo4j stops with us", async () => {
  expect(await server.stop("SIGINT")).toBe(0);
  expect(await isServing(await browserOf(server))).toBe(false);
});

test("a backup restores into another folder, and nothing is overwritten by accident", async () => {
  const [dump, broken, other] = [
    join(bench.folder(), "papers.dump"),
    join(bench.folder(), "broken.dump"),
    bench.folder(),
  ];
  expect((await bench.run(["backup", dump, "--data-dir", dataDir])).code).toBe(0);
  expect((await bench.run(["backup", dump, "--data-dir", dataDir])).stderr).toMatch(/exists/);
  expect((await bench.run(["restore", dump, "--data-dir", other])).code).toBe(0);
  expect((await bench.run(["restore", dump, "--data-dir", other])).stderr).toMatch(/--replace/);
  writeFileSync(broken, readFileSync(dump).subarray(0, 2000));
  expect((await bench.run(["restore", broken, "--replace", "--data-dir", other])).stderr).toMatch(
    /database load failed/,
  );
  expect(await (await serve(other)).query(EVERYTHING)).toEqual(stored);
});
