import { isOutage } from "../graph/database.js";
import { claimJob, finishJob, LostClaim, releaseClaim, renewClaim, type Claim } from "../graph/jobs/claims.js";
import { InputError, PassingError, type Problem } from "../paper/errors.js";
import { failure } from "../paper/job.js";
import { ingest, type Tools } from "./ingest.js";
import { describeError, type Logger } from "./log.js";

export interface RetryPolicy {
  readonly attempts: number;
  readonly backoffMs: number;
  readonly drainMs: number;
}

export interface JobRunner {
  /** Runs a job if it is due and nobody else has it. It throws only when the database cannot be told. */
  run(id: string): Promise<void>;
  /** Lets the running job finish, or after `drainMs` puts it back, and takes no other. */
  stop(): Promise<void>;
}

class Stopping extends Error {}

const HEARTBEAT_MS = 400;

export function jobRunner(tools: Tools, policy: RetryPolicy, log: Logger): JobRunner {
  const { database, leaseMs } = tools;
  let running: { done: Promise<unknown>; abort: AbortController } | undefined;
  let stopped = false;

  const attempt = async (claim: Claim, abort: AbortController): Promise<void> => {
    let progress = 0;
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
      const results = await ingest(tools, claim, abort.signal, (share) => (progress = share));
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

  const run = async (id: string, abort: AbortController): Promise<void> => {
    const claim = await claimJob(database, id, leaseMs);
    if (!claim) return;
    await attempt(claim, abort)
      .catch((error: unknown) => settle(claim, abort.signal.aborted ? abort.signal.reason : error))
      .catch((error: unknown) => {
        if (!(error instanceof LostClaim)) throw error;
      });
  };

  return {
    async run(id) {
      if (stopped) return;
      const abort = new AbortController();
      const done = run(id, abort);
      running = { done: done.catch(() => undefined), abort };
      await done;
    },
    async stop() {
      stopped = true;
      const deadline = setTimeout(() => running?.abort.abort(new Stopping()), policy.drainMs);
      await running?.done;
      clearTimeout(deadline);
      tools.pipeline.stop();
    },
  };
}
