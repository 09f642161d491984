import type { Config } from "../config.js";
import type { Tools } from "../ingest/ingest.js";
import { jobRunner, type JobRunner } from "../ingest/jobRunner.js";
import type { Logger } from "../ingest/log.js";
import { pipelineProcess, type PipelineProcess } from "../ingest/pipelineProcess.js";
import type { ModelFolder } from "../nlp/model/locateModel.js";
import { paperFetcher } from "../sources/paperFetcher.js";
import type { Lifetime } from "./lifetime.js";

/** Loads the model in a child process now, so that a device that is absent stops the start and not each job. */
export async function startPipeline(config: Config, model: ModelFolder, lifetime: Lifetime): Promise<PipelineProcess> {
  const { threads, device } = config.model;
  const pipeline = pipelineProcess({ model: model.folder, threads, device }, config.jobs.stallMs);
  lifetime.defer(() => {
    pipeline.stop();
  });
  await pipeline.load(lifetime.signal);
  return pipeline;
}

export function createRunner(
  config: Config,
  tools: Pick<Tools, "database" | "pipeline">,
  model: ModelFolder,
  log: Logger,
): JobRunner {
  const { limits, jobs } = config;
  const device = tools.pipeline.device();
  const fellBack = config.model.device === "auto" && device === "cpu";
  log.info({ device }, fellBack ? "CUDA is not available, so the model runs on the CPU" : "The model is loaded");
  const fetchPaper = paperFetcher(config.sources, limits);
  return jobRunner({ ...tools, fetchPaper, limits, modelVersion: model.version, leaseMs: jobs.leaseMs }, jobs, log);
}
