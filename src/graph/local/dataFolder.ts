import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import lockfile from "proper-lockfile";
import { SetupError } from "../../paper/errors.js";
import type { Connection } from "../database.js";
import type { Installation } from "./installNeo4j.js";

const run = promisify(execFile);
const STALE_MS = 5000;

/** The files of a data folder. */
export const homeOf = (dataDir: string): string => join(dataDir, "neo4j");
export const passwordFileOf = (dataDir: string): string => join(dataDir, "neo4j-password");
export const pidFileOf = (dataDir: string): string => join(dataDir, "neo4j.pid");
export const configFileOf = (dataDir: string): string => join(homeOf(dataDir), "conf", "neo4j.conf");
const lockOptions = (dataDir: string): lockfile.LockOptions => ({
  stale: STALE_MS,
  lockfilePath: join(dataDir, "lock"),
});

/** Takes a data folder for this process, and stops any Neo4j that a killed one left in it. Returns the release. */
export async function takeDataFolder(dataDir: string): Promise<() => Promise<void>> {
  await mkdir(join(homeOf(dataDir), "conf"), { recursive: true, mode: 0o700 });
  const release = await lockfile
    .lock(dataDir, {
      ...lockOptions(dataDir),
      // Long enough for the lock of a killed process to go stale.
      retries: { retries: 14, factor: 1, minTimeout: STALE_MS / 10 },
      onCompromised: () => undefined, // a suspended laptop; Neo4j's own lock still guards the store
    })
    .catch(() => {
      throw new SetupError(`Another Throughline is using ${dataDir}. Stop it, or give this one its own --data-dir.`);
    });
  await stopLeftover(dataDir);
  return () => release().catch(() => undefined);
}

async function stopLeftover(dataDir: string): Promise<void> {
  const pid = (await readFile(pidFileOf(dataDir), "utf8").catch(() => "")).trim();
  // Process ids are reused, so the command line has to name this folder too.
  const isOurs = (): Promise<boolean> =>
    (existsSync("/proc/self")
      ? readFile(`/proc/${pid}/cmdline`, "utf8")
      : run("ps", ["-ww", "-o", "args=", "-p", pid]).then(({ stdout }) => stdout)
    ).then(
      (command) => command.includes(`--home-dir=${homeOf(dataDir)}`),
      () => false,
    );
  for (let waited = 0; /^\d+$/.test(pid) && (await isOurs()); waited++) {
    if (waited === 0 || waited === 150) process.kill(Number(pid), waited === 0 ? "SIGTERM" : "SIGKILL");
    await sleep(200);
  }
}

export async function localConnection(dataDir: string): Promise<Connection> {
  const port =
    /^server\.bolt\.listen_address=.*:(\d+)$/m.exec(await readFile(configFileOf(dataDir), "utf8"))?.[1] ?? "";
  return {
    uri: `bolt://127.0.0.1:${port}`,
    user: "neo4j",
    password: (await readFile(passwordFileOf(dataDir), "utf8")).trim(),
    database: "neo4j",
  };
}

export async function isDataFolderInUse(dataDir: string): Promise<boolean> {
  return existsSync(dataDir) && lockfile.check(dataDir, lockOptions(dataDir));
}

/** Runs neo4j-admin on a data folder whose server is stopped. */
export async function runAdmin(
  { java, classpath }: Installation,
  dataDir: string,
  ...command: string[]
): Promise<void> {
  const home = homeOf(dataDir);
  const options = ["-XX:TieredStopAtLevel=1", "-cp", classpath, "org.neo4j.cli.AdminTool", ...command];
  // eslint-disable-next-line no-restricted-properties
  const env = { ...process.env, NEO4J_HOME: home, NEO4J_CONF: join(home, "conf") };
  await run(java, options, { env, maxBuffer: Infinity }).catch((error: unknown) => {
    const said =
      String((error as { stderr?: string }).stderr)
        .trim()
        .split("\n")[0] ?? "";
    throw new SetupError(`Neo4j's ${command.slice(0, 2).join(" ")} failed: ${said}`);
  });
}
