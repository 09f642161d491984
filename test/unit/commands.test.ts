import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { locateModel } from "../../src/nlp/model/locateModel.js";
import { fakeService } from "../support/fakeService.js";
import { LENS, PANCREAS } from "../support/papers.js";
import { freePort, workbench } from "../support/processes.js";

const bench = workbench();
const service = fakeService();

describe("resolve", () => {
  test("prints the main chains for a person", async () => {
    const { code, stdout, stderr } = await bench.run(["resolve", "examples/made-up-lens.txt"]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/Pax6 {2}\(gene, \d+ mentions, sentences 1–\d+\)\n +Pax6 ×\d+ · It/);
  });

  test("prints a line for each paper of a folder, and goes on past a bad one", async () => {
    const folder = bench.folder();
    mkdirSync(join(folder, "deeper"));
    const files = { "a.xml": "<article>", "b.pdf": LENS, "deeper/c.txt.gz": gzipSync(PANCREAS), ".DS_Store": "\0" };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const { code, stdout, stderr } = await bench.run(["resolve", "--format", "json", folder, "missing.txt"]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^.*a\.xml: MALFORMED_XML: .*\nmissing\.txt: NOT_FOUND: .*\n$/);
    const [lens, pancreas, ...rest] = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([lens.file, lens.text, pancreas.doi, rest]).toEqual([
      join(folder, "b.pdf"),
      LENS,
      "10.5555/throughline.example.2",
      [],
    ]);
    expect(lens.sentences[0]).toEqual([0, LENS.indexOf("\n")]);
    expect(lens.chains[0].mentions[0].spans).toEqual([[0, 4]]);
    expect(lens.names[0]).toMatchObject({ span: [0, 4], type: "GENE", entity: "PR:000012318" });
  });
});

describe("THROUGHLINE_MODEL", () => {
  const hub = async (alter = (_, bytes) => bytes) => {
    const { folder } = await locateModel({ model: process.env.THROUGHLINE_MODEL });
    service.answer = ({ pathname }) => {
      const [, file] = /^\/someone\/model\/resolve\/main\/(.*)/.exec(pathname) ?? [];
      return file ? [200, alter(file, readFileSync(join(folder, file)))] : [404];
    };
    return { HF_ENDPOINT: service.url, THROUGHLINE_CACHE_DIR: bench.folder(), THROUGHLINE_MODEL: "someone/model" };
  };
  const resolve = (env) => bench.run(["resolve", "examples/made-up-lens.txt"], env);

  test("takes a hub model, and downloads it once", async () => {
    const env = await hub();
    const first = await resolve(env);
    expect(first.stdout).toContain("Pax6  (gene");
    service.answer = () => [500];
    expect(await resolve(env)).toEqual(first);
  });

  test("refuses a damaged download, another format and a folder that is no model", async () => {
    expect((await resolve(await hub((file, bytes) => (file === "lexicon.json" ? "[]" : bytes)))).stderr).toMatch(
      /^lexicon.json .* does not match/,
    );
    expect((await resolve(await hub(() => '{"format": 2}'))).stderr).toMatch(/not that of a Throughline model/);
    expect((await resolve({ THROUGHLINE_MODEL: "examples" })).stderr).toMatch(/^examples has no manifest.json/);
  });
});

describe("a fault of the machine gets one line", () => {
  const refusal = async (args, env) => {
    const { code, stderr } = await bench.run(args, { THROUGHLINE_PORT: "0", ...env });
    expect([code, stderr.split("\n").length]).toEqual([1, 2]);
    return stderr;
  };

  test("no Java", async () => {
    expect(await refusal(["serve"], { PATH: bench.folder(), JAVA_HOME: "" })).toMatch(
      /^Java was not found. Install Java 17/,
    );
  });

  test("no Maven", async () => {
    const { stderr } = spawnSync("java", ["-XshowSettings:properties", "-version"], { encoding: "utf8" });
    const env = {
      PATH: bench.folder(),
      JAVA_HOME: /java\.home = (.*)/.exec(stderr)[1],
      THROUGHLINE_CACHE_DIR: bench.folder(),
    };
    expect(await refusal(["serve"], env)).toMatch(/^Maven was not found. Install it/);
  });

  test("a busy port", async () => {
    expect(await refusal(["serve", "--port", new URL(service.url).port])).toMatch(/^Port \d+ is in use.*--port/);
  });

  test("no server, or no database", async () => {
    const port = await freePort();
    expect(await refusal(["ingest", "examples", "--port", String(port)])).toMatch(/^No Throughline answers/);
    expect(await refusal(["serve"], { NEO4J_URI: `bolt://127.0.0.1:${port}` })).toMatch(/^Cannot use Neo4j/);
  });

  test("a public address without keys", async () => {
    expect(await refusal(["serve", "--host", "0.0.0.0"])).toMatch(/needs API keys/);
  });

  test("a malformed setting, whose value is not repeated", async () => {
    expect(await refusal(["serve"], { THROUGHLINE_WRITE_KEYS: "hunter2", THROUGHLINE_JOB_ATTEMPTS: "many" })).toBe(
      "THROUGHLINE_WRITE_KEYS must be keys of at least 16 characters with no space, parted by commas. THROUGHLINE_JOB_ATTEMPTS must be a whole number.\n",
    );
  });
});
