import { randomUUID } from "node:crypto";
import { failure, type Job, type JobInput } from "../../paper/job.js";
import { shorten } from "../../paper/span.js";
import type { Database } from "../database.js";
import { JOB_ROW, toJob, type JobRow } from "./readJobs.js";

/** Stores jobs with their inputs. The input is a node of its own, so that reading a job stays light. */
export async function createJobs(database: Database, inputs: readonly JobInput[]): Promise<Job[]> {
  const rows = inputs.map(({ bytes, ...input }) => ({
    id: randomUUID(),
    label: shorten(input.filename ?? input.identifier ?? input.title ?? input.paperId ?? "text", 200),
    input: { ...input, bytes: bytes && new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length) },
  }));
  // MERGE, because the driver repeats a transaction whose commit went unanswered.
  const created = await database.write<{ row: JobRow }>(
    `UNWIND range(0, size($rows) - 1) AS position WITH position, $rows[position] AS given
    MERGE (n:Job {id: given.id})
    ON CREATE SET n += {label: given.label, status: 'QUEUED', progress: 0.0, attempts: 0,
      createdAt: datetime() + duration({nanoseconds: position}), dueAt: 0}
    MERGE (n)-[:HAS_INPUT]->(input:JobInput) ON CREATE SET input = given.input
    RETURN ${JOB_ROW} AS row ORDER BY position`,
    { rows },
  );
  return created.map(({ row }) => toJob(row));
}

/** Fails an unfinished job. Whoever is running it loses its claim, and so can write nothing more. */
export async function cancelJob(database: Database, id: string): Promise<boolean> {
  const error = { code: "CANCELLED", message: "The job was cancelled." } as const;
  const changed = await database.write(
    `MATCH (n:Job {id: $id}) SET n.id = $id
    WITH n WHERE n.status IN ['QUEUED', 'RUNNING']
    SET n += {status: 'FAILED', claim: null, errorCode: $error.code, errorMessage: $error.message, results: $results}
    RETURN n.id`,
    { id, error, results: JSON.stringify([failure(error)]) },
  );
  return changed.length > 0;
}

/** Queues a failed job again. One that failed on bad input has had that input dropped, and stays failed. */
export async function retryJob(database: Database, id: string): Promise<boolean> {
  const changed = await database.write(
    `MATCH (n:Job {id: $id}) SET n.id = $id
    WITH n WHERE n.status = 'FAILED' AND (n)-[:HAS_INPUT]->()
    SET n += {status: 'QUEUED', attempts: 0, progress: 0.0, dueAt: 0, errorCode: null, errorMessage: null, results: null}
    RETURN n.id`,
    { id },
  );
  return changed.length > 0;
}

/** The papers that another model made, and that no unfinished job is about to run again. */
export async function outdatedPapers(database: Database, model: string): Promise<string[]> {
  const rows = await database.read<{ id: string }>(
    `WITH COLLECT { MATCH (n:Job)-[:HAS_INPUT]->(input) WHERE n.status IN ['QUEUED', 'RUNNING'] AND input.paperId IS NOT NULL RETURN input.paperId } AS waiting
    MATCH (p:Paper) WHERE p.model <> $model AND NOT p.id IN waiting RETURN p.id AS id ORDER BY id`,
    { model },
  );
  return rows.map((row) => row.id);
}
