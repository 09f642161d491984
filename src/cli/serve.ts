import type { Config } from "../config.js";
import { relinkPapers } from "../graph/entities/relinkPapers.js";
import { localConnection, passwordFileOf } from "../graph/local/dataFolder.js";
import { startDispatcher, type Outlet } from "../ingest/dispatcher.js";
import { jobDesk } from "../ingest/jobDesk.js";
import type { JobRunner } from "../ingest/jobRunner.js";
import { createLogger, describeError, type Logger } from "../ingest/log.js";
import { locateModel } from "../nlp/model/locateModel.js";
import type { Device } from "../paper/device.js";
import { buildSchema } from "../server/buildSchema.js";
import { listen } from "../server/listen.js";
import { createClient } from "./client.js";
import { createRunner, startPipeline } from "./createRunner.js";
import { expandInputs } from "./expandInputs.js";
import { sendInputs } from "./ingest.js";
import { withLifetime } from "./lifetime.js";
import { openDatabase } from "./openDatabase.js";

export function serve(config: Config, inputs: readonly string[]): Promise<void> {
  const log = createLogger(config.logLevel);
  const { keys, limits, queries } = config;
  return withLifetime(async (lifetime) => {
    const model = await locateModel(config.model);
    const listener = await listen(config.listen, keys);
    let stopServing = (): Promise<unknown> => listener.close();
    try {
      const pipeline = config.redisUrl ? undefined : await startPipeline(config, model, lifetime);
      const { database, localBrowserUrl } = await openDatabase(config, lifetime, false, (message) => {
        log.info(message);
      });
      await relinkPapers(database); // finishes a `dictionary add` that was cut short
      const runner = pipeline && createRunner(config, { database, pipeline }, model, log);
      const dispatcher = startDispatcher(database, await outletFor(config, runner, log), log);
      stopServing = () => Promise.all([listener.close(), dispatcher.stop()]);

      const desk = jobDesk({
        database,
        limits,
        maxQueued: config.jobs.maxQueued,
        modelVersion: model.version,
        wake: dispatcher.wake,
      });
      const browserUrl = config.browserUrl ?? localBrowserUrl;
      const device = (): Device | null => pipeline?.device() ?? null;
      const services = { database, desk, model: model.version, device, browserUrl, budget: queries };
      await listener.serve({ schema: buildSchema(), services, keys, limits, queryLimits: queries, log });
      console.log(await banner(config, listener.url, browserUrl));
      if (inputs.length > 0) {
        const client = createClient({ url: listener.url, key: keys.write[0] }, lifetime.signal);
        await sendInputs(client, await expandInputs(inputs), limits).catch((error: unknown) => {
          if (!lifetime.signal.aborted) log.error({ error: describeError(error) }, "the inputs could not be ingested");
        });
      }
      await lifetime.untilStopped();
      log.info("Stopping");
    } finally {
      await stopServing();
    }
  });
}

async function outletFor({ redisUrl = "" }: Config, runner: JobRunner | undefined, log: Logger): Promise<Outlet> {
  if (!runner) return (await import("../ingest/redisQueue.js")).redisOutlet(redisUrl, log);
  return { batch: 1, take: ([id = ""]) => runner.run(id).then(() => true), stop: () => runner.stop() };
}

async function banner(
  { neo4j, local, redisUrl }: Config,
  url: string,
  browserUrl: string | undefined,
): Promise<string> {
  // Output that is not a terminal ends up in logs, where a password does not belong.
  const password = neo4j
    ? "the password of NEO4J_PASSWORD"
    : process.stdout.isTTY
      ? `the password ${(await localConnection(local.dataDir)).password}`
      : `the password in ${passwordFileOf(local.dataDir)}`;
  const rows = [
    ["Reader", `${url}/`],
    ["GraphQL", `${url}/graphql (GraphiQL in a browser)`],
    ["Neo4j Browser", browserUrl ?? `that of ${new URL(neo4j ? neo4j.uri : url).host}`],
    ["Log in", `as ${neo4j ? neo4j.user : "neo4j"}, with ${password}`],
    ...(redisUrl ? [["Jobs", "go through Redis: start `throughline worker` to run them"]] : []),
  ];
  return `\nThroughline is ready.\n${rows.map(([name = "", value = ""]) => `  ${name.padEnd(15)}${value}\n`).join("")}`;
}
