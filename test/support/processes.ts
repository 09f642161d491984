import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, vi } from "vitest";

export const root = (...path) => join(fileURLToPath(new URL("../..", import.meta.url)), ...path);

export const eventually = (check, timeout = 120_000) => vi.waitFor(check, { timeout, interval: 50 });

/** The user's own settings must never point a test at their data. */
const inherited = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:NEO4J_|REDIS_|NCBI_|THROUGHLINE_(?!MODEL|CACHE_DIR|THREADS))/.test(name),
  ),
);

/** Call at the top of a file. What it starts is stopped, and its folders removed, after the file's tests. */
export function workbench() {
  const started = [];
  const folders = [];
  afterAll(async () => {
    for (const one of started.reverse()) await one.stop();
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  });

  function folder() {
    folders.push(mkdtempSync(join(tmpdir(), "throughline-test-")));
    return folders.at(-1);
  }

  function launch(command, args, env = {}) {
    const child = spawn(command, args, {
      env: { ...inherited, CUDA_VISIBLE_DEVICES: "", THROUGHLINE_DATA_DIR: folder(), ...env },
      cwd: root(),
    });
    const exited = once(child, "close").then(([code]) => code);
    const running = {
      child,
      exited,
      stdout: "",
      stderr: "",
      stop: (signal = "SIGTERM") => (child.kill(signal), exited),
      /** Waits for a line of output, and fails at once if the process ends without it. */
      async untilSaid(pattern) {
        const said = () => pattern.exec(running.stdout + running.stderr);
        await eventually(() => {
          if (!said() && child.exitCode === null) throw new Error(`No ${pattern} in: ${running.stderr}`);
        }, 240_000);
        if (!said()) throw new Error(`It ended without ${pattern}: ${running.stderr}`);
        return said();
      },
    };
    for (const stream of ["stdout", "stderr"])
      child[stream].setEncoding("utf8").on("data", (text) => (running[stream] += text));
    started.push(running);
    return running;
  }

  const start = (args, env) => launch(process.execPath, [root("dist/cli/main.js"), ...args], env);

  /** Runs `throughline` to its end. */
  async function run(args, env) {
    const running = start(args, env);
    const code = await running.exited;
    return { code, stdout: running.stdout, stderr: running.stderr };
  }

  /** Starts `throughline serve` and waits until it is ready. */
  async function serve(env, args = []) {
    const running = start(["serve", ...args], { THROUGHLINE_PORT: "0", ...env });
    const [, url] = await running.untilSaid(/GraphQL +(\S+)\/graphql/);
    return Object.assign(running, clientOf(url, env.THROUGHLINE_WRITE_KEYS));
  }

  return { folder, launch, start, run, serve };
}

export function clientOf(url, key) {
  const post = (query, variables, headers = key ? { authorization: `Bearer ${key}` } : {}) =>
    fetch(`${url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({ query, variables }),
    });

  async function query(source, variables) {
    const { data, errors } = await (await post(source, variables)).json();
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  const submit = async (input) =>
    (
      await query(
        "mutation ($input: IngestPaperInput!) { ingestPaper(input: $input) { job { id status } userErrors { code message field } } }",
        { input },
      )
    ).ingestPaper;

  const job = async (id) =>
    (
      await query(
        "query ($id: ID!) { job(id: $id) { id status progress attempts error { code message } papers { id } results { outcome error { code } } } }",
        { id },
      )
    ).job;

  const untilStatus = (id, ...statuses) =>
    eventually(async () => {
      const now = await job(id);
      if (!statuses.includes(now.status)) throw new Error(`The job is ${now.status}`);
      return now;
    });
  const finished = (id) => untilStatus(id, "DONE", "FAILED");

  /** Sends a paper and waits for its job. */
  const ingest = async (input) => finished((await submit(input)).job.id);

  return { url, post, query, submit, job, untilStatus, finished, ingest };
}

/** Signals the child that runs the model for a server or worker. Returns whether it had one. */
export const signalPipeline = ({ child }, signal) =>
  spawnSync("pkill", [`-${signal.slice(3)}`, "-P", String(child.pid), "-f", "pipelineChild"]).status === 0;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
