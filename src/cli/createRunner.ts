import type { Config } from "../config.js";
import type { Database } from "../graph/database.js";
import { jobRunner, type JobRunner } from "../ingest/jobRunner.js";
import type { Logger } from "../ingest/log.js";
import { pipelineProcess } from "../ingest/pipelineProcess.js";
import type { ModelFolder } from "../nlp/model/locateModel.js";
import { paperFetcher } from "../sources/paperFetcher.js";

export function createRunner(config: Config, database: Database, model: ModelFolder, log: Logger): JobRunner {
  const { limits, jobs } = config;
  const pipeline = pipelineProcess({ model: model.folder, threads: config.model.threads }, jobs.stallMs);
  const fetchPaper = paperFetcher(config.sources, limits);
  return jobRunner(
    { database, pipeline, fetchPaper, limits, modelVersion: model.version, leaseMs: jobs.leaseMs },
    jobs,
    log,
  );
}
