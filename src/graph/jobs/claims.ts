import { randomUUID } from "node:crypto";
import type { Problem } from "../../paper/errors.js";
import type { JobInput, JobResult } from "../../paper/job.js";
import type { Database, Run } from "../database.js";

/**
 * The right to run a job. It lapses unless renewed, so the job of a dead process comes due again.
 * All times are the database's, as the clocks of workers may differ.
 */
export interface Claim {
  readonly id: string;
  readonly token: string;
  readonly attempts: number;
  readonly input: JobInput;
}

/** The job was cancelled, or went to another process after our claim lapsed. */
export class LostClaim extends Error {}

const DUE = "n.status IN ['QUEUED', 'RUNNING'] AND n.dueAt <= timestamp()";
/** Writing to the node first takes its lock, so that the condition is read after any rival commits. */
const HELD = "MATCH (n:Job {id: $id}) SET n.id = $id WITH n WHERE n.claim = $token";

export async function dueJobs(database: Database, limit: number): Promise<string[]> {
  const rows = await database.read<{ id: string }>(
    `MATCH (n:Job) WHERE ${DUE} RETURN n.id AS id ORDER BY n.createdAt LIMIT $limit`,
    { limit },
  );
  return rows.map((row) => row.id);
}

/** An attempt counts from here, so that one which kills its process counts too. */
export async function claimJob(database: Database, id: string, leaseMs: number): Promise<Claim | null> {
  const token = randomUUID();
  const [row] = await database.write<{ attempts: number; input: Omit<JobInput, "bytes"> & { bytes?: Int8Array } }>(
    `MATCH (n:Job {id: $id}) SET n.id = $id
    WITH n WHERE ${DUE} MATCH (n)-[:HAS_INPUT]->(input)
    SET n += {status: 'RUNNING', claim: $token, attempts: n.attempts + 1, progress: 0.0, dueAt: timestamp() + $leaseMs}
    RETURN n.attempts AS attempts, properties(input) AS input`,
    { id, token, leaseMs },
  );
  if (!row) return null;
  const { bytes } = row.input;
  return {
    id,
    token,
    attempts: row.attempts,
    input: { ...row.input, bytes: bytes && new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) },
  };
}

export function renewClaim(run: Run, claim: Claim, progress: number, leaseMs: number): Promise<void> {
  return whileHeld(run, claim, "SET n.progress = toFloat($progress), n.dueAt = timestamp() + $leaseMs", {
    progress,
    leaseMs,
  });
}

/** Puts a job back in the queue. An attempt that was cut short through no fault of the paper is not `counted`. */
export function releaseClaim(run: Run, claim: Claim, delayMs: number, counted: boolean): Promise<void> {
  const attempts = claim.attempts - Number(!counted);
  return whileHeld(
    run,
    claim,
    "SET n += {status: 'QUEUED', claim: null, attempts: $attempts, progress: 0.0, dueAt: timestamp() + $delayMs}",
    { attempts, delayMs },
  );
}

/** Ends a job, which fails if no paper of it landed. Its input is kept only if a retry could use it. */
export function finishJob(run: Run, claim: Claim, results: readonly JobResult[], keepInput = false): Promise<void> {
  const error: Problem | null = results.some((result) => result.paperId !== null) ? null : (results[0]?.error ?? null);
  return whileHeld(
    run,
    claim,
    `SET n += {status: $status, claim: null, progress: 1.0, results: $results, errorCode: $error.code, errorMessage: $error.message}
    FOREACH (input IN [(n)-[:HAS_INPUT]->(stored) WHERE NOT $keepInput | stored] | DETACH DELETE input)`,
    { status: error ? "FAILED" : "DONE", results: JSON.stringify(results), error, keepInput },
  );
}

async function whileHeld(run: Run, { id, token }: Claim, change: string, parameters: object): Promise<void> {
  const changed = await run(`${HELD} ${change} RETURN n.id`, { ...parameters, id, token });
  if (changed.length === 0) throw new LostClaim();
}
