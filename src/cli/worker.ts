import type { Config } from "../config.js";
import { isDataFolderInUse } from "../graph/local/dataFolder.js";
import { createLogger } from "../ingest/log.js";
import { startRedisWorker } from "../ingest/redisQueue.js";
import { locateModel } from "../nlp/model/locateModel.js";
import { SetupError } from "../paper/errors.js";
import { createRunner, startPipeline } from "./createRunner.js";
import { withLifetime } from "./lifetime.js";
import { openDatabase } from "./openDatabase.js";

export async function worker(config: Config): Promise<void> {
  const { redisUrl } = config;
  if (!redisUrl)
    throw new SetupError(
      "A worker needs REDIS_URL, the same as the server's. Without Redis the server runs its own jobs.",
    );
  if (!config.neo4j && !(await isDataFolderInUse(config.local.dataDir))) {
    throw new SetupError("A worker needs NEO4J_URI, or the --data-dir of a server that is running on this machine.");
  }
  const log = createLogger(config.logLevel);
  await withLifetime(async (lifetime) => {
    const model = await locateModel(config.model);
    const pipeline = await startPipeline(config, model, lifetime);
    const { database } = await openDatabase(config, lifetime, true);
    const running = startRedisWorker(
      redisUrl,
      createRunner(config, { database, pipeline }, model, log),
      config.jobs.leaseMs,
      log,
    );
    lifetime.defer(() => running.stop());
    log.info({ model: model.version }, "Worker is ready");
    await lifetime.untilStopped();
  });
}
