import { isOutage } from "../graph/database.js";
import { claimJob, finishJob, LostClaim, releaseClaim, renewClaim, type Claim } from "../graph/jobs/claims.js";
import { InputError, PassingError, type Problem } from "../paper/errors.js";
import { failure } from "../paper/job.js";
import { ingest, type Tools, type Turn } from "./ingest.js";
import { describeError, type Logger } from "./log.js";

export interface RetryPolicy {
  readonly attempts: number;
  readonly backoffMs: number;
  readonly drainMs: number;
}

export interface JobRunner {
  /**
   * Runs a job if it is due and nobody else has it. It resolves once the next job can start, which may be while this
   * one is still being written. It throws only when the database cannot be told.
   */
  run(id: string): Promise<void>;
  /** Lets the running jobs finish, or after `drainMs` puts them back, and takes no other. */
  stop(): Promise<void>;
}

class Stopping extends Error {}

const HEARTBEAT_MS = 400;

export function jobRunner(tools: Tools, policy: RetryPolicy, log: Logger): JobRunner {
  const { database, leaseMs } = tools;
  const running = new Map<AbortController, Promise<unknown>>();
  let writing: { ids: readonly string[]; done?: Promise<unknown> } = { ids: [] };
  let stopped = false;

  const attempt = async (claim: Claim, abort: AbortController, letNextStart: () => void): Promise<void> => {
    let progress = 0;
    const turn: Turn = {
      signal: abort.signal,
      onProgress: (share) => (progress = share),
      async afterWriteOf(ids) {
        if (ids.some((id) => writing.ids.includes(id))) await writing.done;
      },
      async handOver(ids) {
        await writing.done;
        writing = { ids, done: running.get(abort) };
        // If this write is what killed the process last time, it must not cost the next job its attempts too.
        if (claim.attempts === 1) letNextStart();
      },
    };
    let beat: Promise<void> | undefined;
    const heartbeat = setInterval(() => {
      beat ??= renewClaim(database.write, claim, progress, leaseMs)
        .catch((error: unknown) => {
          if (error instanceof LostClaim) abort.abort(error);
        })
        .finally(() => (beat = undefined));
    }, HEARTBEAT_MS);
    try {
      if (claim.attempts > policy.attempts)
        throw new PassingError("PIPELINE_CRASHED", "The process that ran this job died.");
      const started = Date.now();
      const results = await ingest(tools, claim, turn);
      log.info({ job: claim.id, papers: results.length, ms: Date.now() - started }, "job finished");
    } finally {
      clearInterval(heartbeat);
    }
  };

  const settle = async (claim: Claim, error: unknown): Promise<void> => {
    if (error instanceof LostClaim) return;
    if (error instanceof Stopping) return releaseClaim(database.write, claim, 0, false);
    log.warn({ job: claim.id, attempt: claim.attempts, error: describeError(error) }, "attempt failed");
    if (error instanceof InputError) return finishJob(database.write, claim, [failure(error)]);
    if (claim.attempts < policy.attempts || isOutage(error)) {
      return releaseClaim(database.write, claim, policy.backoffMs * 2 ** (claim.attempts - 1), !isOutage(error));
    }
    const problem: Problem =
      error instanceof PassingError
        ? error
        : { code: "INTERNAL", message: "The paper could not be stored. The log says why." };
    return finishJob(
      database.write,
      claim,
      [failure({ code: problem.code, message: `${problem.message} It was tried ${policy.attempts} times.` })],
      true,
    );
  };

  const run = async (id: string, abort: AbortController, letNextStart: () => void): Promise<void> => {
    const claim = await claimJob(database, id, leaseMs);
    if (!claim) return;
    await attempt(claim, abort, letNextStart)
      .catch((error: unknown) => settle(claim, abort.signal.aborted ? abort.signal.reason : error))
      .catch((error: unknown) => {
        if (!(error instanceof LostClaim)) throw error;
      });
  };

  return {
    async run(id) {
      if (stopped) return;
      const abort = new AbortController();
      await new Promise<void>((letNextStart, reject) => {
        const done = run(id, abort, letNextStart).finally(() => running.delete(abort));
        running.set(abort, done.then(letNextStart, reject));
      });
    },
    async stop() {
      stopped = true;
      const deadline = setTimeout(() => {
        for (const abort of running.keys()) abort.abort(new Stopping());
      }, policy.drainMs);
      await Promise.all(running.values());
      clearTimeout(deadline);
      tools.pipeline.stop();
    },
  };
}
