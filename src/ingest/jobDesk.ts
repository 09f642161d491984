import { setImmediate } from "node:timers/promises";
import type { Database } from "../graph/database.js";
import { createJobs, outdatedPapers, retryJob } from "../graph/jobs/manageJobs.js";
import { countJobs } from "../graph/jobs/readJobs.js";
import { at } from "../paper/collections.js";
import { InputError, problemOf, type Problem } from "../paper/errors.js";
import type { Job, JobInput } from "../paper/job.js";
import type { Limits } from "../paper/limits.js";
import { checkInput, type Submission } from "./checkInput.js";

/** Where the API hands work in. */
export interface JobDesk {
  /** For each submission, its stored job or the reason that nothing was stored. */
  submit(submissions: readonly Submission[]): Promise<(Job | Problem)[]>;
  retry(id: string): Promise<boolean>;
  /** Queues the papers that another model made, as far as there is room. */
  reprocess(): Promise<{ jobs: Job[]; remaining: number }>;
}

export interface DeskOptions {
  readonly database: Database;
  readonly limits: Limits;
  readonly maxQueued: number;
  readonly modelVersion: string;
  readonly wake: () => void;
}

export function jobDesk({ database, limits, maxQueued, modelVersion, wake }: DeskOptions): JobDesk {
  const room = async (): Promise<number> => Math.max(0, maxQueued - ((await countJobs(database, ["QUEUED"]))[0] ?? 0));
  const enqueue = async (inputs: readonly JobInput[]): Promise<Job[]> => {
    const jobs = inputs.length > 0 ? await createJobs(database, inputs) : [];
    wake();
    return jobs;
  };
  const full = problemOf(
    new InputError(
      "QUEUE_FULL",
      `The queue is at its limit of ${maxQueued} jobs. Send the paper again later, or raise THROUGHLINE_MAX_QUEUED_JOBS.`,
    ),
  );

  return {
    async submit(submissions) {
      const free = await room();
      const accepted: JobInput[] = [];
      const checked: (number | Problem)[] = [];
      for (const submission of submissions) {
        const input = accepted.length < free ? await checkInput(submission, limits).catch(problemOf) : full;
        checked.push("code" in input ? input : accepted.push(input) - 1);
        await setImmediate(); // other requests get their turn during a long list
      }
      const jobs = await enqueue(accepted);
      return checked.map((one) => (typeof one === "number" ? at(jobs, one) : one));
    },
    async retry(id) {
      const retried = await retryJob(database, id);
      wake();
      return retried;
    },
    async reprocess() {
      const outdated = await outdatedPapers(database, modelVersion);
      const jobs = await enqueue(outdated.slice(0, await room()).map((paperId) => ({ paperId })));
      return { jobs, remaining: outdated.length - jobs.length };
    },
  };
}
