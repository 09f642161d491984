import type { Device } from "./device.js";
import type { Problem } from "./errors.js";

export const JOB_STATUSES = ["QUEUED", "RUNNING", "DONE", "FAILED"] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

export const OUTCOMES = ["INGESTED", "UNCHANGED", "NOT_IN_PMC", "RESTRICTED", "FAILED"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What became of one paper of a job. */
export interface JobResult {
  readonly outcome: Outcome;
  readonly paperId: string | null;
  readonly error: Problem | null;
  /** What the model ran on, if it ran. */
  readonly device?: Device | null;
}

/** What a job is to do. Exactly one of the first three is set. */
export interface JobInput {
  readonly bytes?: Uint8Array | null;
  readonly identifier?: string | null;
  /** A stored paper, to be run through the model again. */
  readonly paperId?: string | null;
  readonly filename?: string | null;
  readonly title?: string | null;
}

export interface Job {
  readonly id: string;
  /** The file name, identifier or title that it was given. */
  readonly label: string;
  readonly status: JobStatus;
  readonly progress: number;
  readonly attempts: number;
  readonly error: Problem | null;
  readonly results: readonly JobResult[];
  readonly createdAt: string;
}

export function failure(error: Problem): JobResult {
  const outcome = error.code === "NOT_IN_PMC" || error.code === "RESTRICTED" ? error.code : "FAILED";
  return { outcome, paperId: null, error: { code: error.code, message: error.message } };
}
