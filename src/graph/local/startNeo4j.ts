import { spawn, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, open, readFile, writeFile } from "node:fs/promises";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "../../paper/errors.js";
import type { Connection } from "../database.js";
import {
  configFileOf,
  homeOf,
  localConnection,
  passwordFileOf,
  pidFileOf,
  runAdmin,
  takeDataFolder,
} from "./dataFolder.js";
import { installNeo4j, type Installation, type InstallOptions } from "./installNeo4j.js";

export interface LocalOptions extends InstallOptions {
  readonly dataDir: string;
  readonly httpPort?: number | undefined;
  readonly boltPort?: number | undefined;
  /** Whether to try Neo4j's usual ports before any free ones. */
  readonly preferUsualPorts: boolean;
  readonly heap: string;
  readonly pageCache: string;
}

export interface LocalNeo4j {
  readonly connection: Connection;
  readonly browserUrl: string;
  stop(): Promise<void>;
}

/** Starts Neo4j Community on loopback as a process of its own, and starts it again whenever it dies. */
export async function startNeo4j(options: LocalOptions, signal?: AbortSignal): Promise<LocalNeo4j> {
  const { dataDir, onStatus } = options;
  const installation = await installNeo4j(options);
  const release = await takeDataFolder(dataDir);
  let server: ChildProcess | undefined;
  let stopping = false;
  const stop = async (): Promise<void> => {
    stopping = true;
    if (server && isAlive(server)) {
      server.kill("SIGTERM");
      await once(server, "exit");
    }
    await release();
  };
  try {
    const http = await choosePort(options.httpPort, options.preferUsualPorts ? 7474 : 0, "THROUGHLINE_NEO4J_HTTP_PORT");
    const bolt = await choosePort(options.boltPort, options.preferUsualPorts ? 7687 : 0, "THROUGHLINE_NEO4J_BOLT_PORT");
    await configure(installation, options, http, bolt);
    onStatus("Starting Neo4j");
    server = await launch(installation, options);
    await untilServing(server, dataDir, signal);

    const restart = async (): Promise<void> => {
      if (!stopping) onStatus("Neo4j stopped unexpectedly. Starting it again");
      await sleep(500);
      if (!stopping) supervise((server = await launch(installation, options)));
    };
    const supervise = (child: ChildProcess): void => void child.once("exit", () => void restart());
    supervise(server);
    const connection = await localConnection(dataDir);
    return { connection, browserUrl: `http://127.0.0.1:${http}/browser/?dbms=bolt://neo4j@127.0.0.1:${bolt}`, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

const isAlive = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;

async function choosePort(required: number | undefined, preferred: number, setting: string): Promise<number> {
  const probe = createServer().listen(required ?? preferred, "127.0.0.1");
  try {
    await once(probe, "listening");
    return (probe.address() as AddressInfo).port;
  } catch (error) {
    if (required !== undefined)
      throw new SetupError(`Port ${required} is in use. Stop what is using it, or change ${setting}.`);
    if (preferred === 0) throw error;
    return await choosePort(undefined, 0, setting);
  } finally {
    probe.close();
  }
}

async function configure(
  installation: Installation,
  { dataDir, pageCache }: LocalOptions,
  http: number,
  bolt: number,
): Promise<void> {
  const settings = {
    "server.default_listen_address": "127.0.0.1",
    "server.http.listen_address": `127.0.0.1:${http}`,
    "server.http.advertised_address": `127.0.0.1:${http}`,
    "server.bolt.listen_address": `127.0.0.1:${bolt}`,
    "server.bolt.advertised_address": `127.0.0.1:${bolt}`,
    "server.memory.pagecache.size": pageCache,
    "db.tx_log.preallocate": false, // else an empty database takes half a gigabyte
    "db.tx_log.rotation.retention_policy": "256M size",
    "dbms.usage_report.enabled": false,
    "client.allow_telemetry": false,
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${String(value)}\n`);
  await writeFile(configFileOf(dataDir), `# Throughline writes this file at every start.\n${lines.join("")}`);
  // Without this folder the server does not look for the Browser on its classpath.
  await mkdir(join(homeOf(dataDir), "web"), { recursive: true });

  const passwordFile = passwordFileOf(dataDir);
  if (!existsSync(join(homeOf(dataDir), "data", "databases", "system"))) {
    const password = randomBytes(12).toString("hex");
    await writeFile(passwordFile, `${password}\n`, { mode: 0o600 });
    await runAdmin(installation, dataDir, "dbms", "set-initial-password", password);
  } else if (!existsSync(passwordFile)) {
    throw new SetupError(`${passwordFile} is missing. Write the database's password into it.`);
  }
}

async function launch({ java, classpath }: Installation, { dataDir, heap }: LocalOptions): Promise<ChildProcess> {
  const home = homeOf(dataDir);
  const opens = ["java.nio", "java.io", "sun.nio.ch"].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);
  const entry = [
    "org.neo4j.server.CommunityEntryPoint",
    `--home-dir=${home}`,
    `--config-dir=${join(home, "conf")}`,
    "--console-mode",
  ];
  const log = await open(join(dataDir, "neo4j.log"), "w");
  // Detached, so that Ctrl-C reaches only us, and Neo4j outlasts the job that we are finishing.
  const child = spawn(java, [`-Xmx${heap}`, "-XX:+ExitOnOutOfMemoryError", "-cp", classpath, ...opens, ...entry], {
    stdio: ["ignore", log.fd, log.fd],
    detached: true,
    windowsHide: true,
  });
  await writeFile(pidFileOf(dataDir), String(child.pid));
  await log.close();
  return child;
}

async function untilServing(server: ChildProcess, dataDir: string, signal?: AbortSignal): Promise<void> {
  const logFile = join(dataDir, "neo4j.log");
  while (!/ Started\.$/m.test(await readFile(logFile, "utf8"))) {
    if (!isAlive(server)) throw new SetupError(`Neo4j did not start. ${logFile} says why.`);
    await sleep(100, undefined, { signal });
  }
}
