import { Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import type { Outlet } from "./dispatcher.js";
import type { JobRunner } from "./jobRunner.js";
import { describeError, type Logger } from "./log.js";

const QUEUE = "throughline";

/** Redis reports every failed reconnection. One line in a while is enough. */
function reporter(log: Logger): (error: unknown) => void {
  let last = 0;
  return (error) => {
    if (Date.now() - last < 10_000) return;
    last = Date.now();
    log.warn({ error: describeError(error) }, "Redis is not answering; jobs wait in Neo4j");
  };
}

/** A BullMQ job carries only our job's id, which also keeps it from being queued twice. */
export function redisOutlet(url: string, log: Logger): Outlet {
  // BullMQ closes a connection of its own with QUIT, which leaves it reconnecting for ever if Redis is down.
  const connection = new Redis(url, { enableOfflineQueue: false, retryStrategy: () => 500 });
  const queue = new Queue(QUEUE, { connection, defaultJobOptions: { removeOnComplete: true, removeOnFail: true } });
  queue.on("error", reporter(log));
  let stopWaiting = (): void => undefined;
  return {
    batch: 200,
    // Adding waits for as long as Redis has never been reached, and stopping must not.
    take: (ids) =>
      new Promise((resolve, reject) => {
        stopWaiting = () => {
          resolve(false);
        };
        queue.addBulk(ids.map((jobId) => ({ name: "ingest", data: {}, opts: { jobId } }))).then(stopWaiting, reject);
      }),
    async stop() {
      stopWaiting();
      await queue.close();
      connection.disconnect();
    },
  };
}

export function startRedisWorker(
  url: string,
  runner: JobRunner,
  leaseMs: number,
  log: Logger,
): { stop(): Promise<void> } {
  const worker = new Worker(QUEUE, (job) => runner.run(job.id ?? ""), {
    connection: { url, retryStrategy: () => 500 },
    lockDuration: leaseMs,
    stalledInterval: leaseMs,
  });
  worker.on("error", reporter(log));
  worker.on("failed", (job, error) => {
    log.warn({ job: job?.id, error: describeError(error) }, "job will be handed out again");
  });
  return {
    async stop() {
      await Promise.all([worker.close(true), runner.stop()]);
    },
  };
}
