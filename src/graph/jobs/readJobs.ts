import type { Job, JobResult, JobStatus } from "../../paper/job.js";
import type { Database } from "../database.js";
import type { Listing } from "../listing.js";

export type JobRow = Omit<Job, "results"> & { readonly results: string | null };

export const JOB_ROW = `n {.id, .label, .status, .progress, .attempts, .results, createdAt: toString(n.createdAt),
  error: CASE WHEN n.errorCode IS NOT NULL THEN {code: n.errorCode, message: n.errorMessage} END}`;

export const toJob = (row: JobRow): Job => ({ ...row, results: JSON.parse(row.results ?? "[]") as JobResult[] });

export async function readJobs(database: Database, ids: readonly string[]): Promise<(Job | null)[]> {
  const found = await database.read<{ row: JobRow }>(
    `UNWIND $ids AS id MATCH (n:Job {id: id}) RETURN ${JOB_ROW} AS row`,
    { ids },
  );
  const byId = new Map(found.map(({ row }) => [row.id, toJob(row)]));
  return ids.map((id) => byId.get(id) ?? null);
}

export const jobs: Listing<JobRow> = {
  name: "jobs",
  match: "MATCH (n:Job) WHERE $filter.status IS NULL OR n.status = $filter.status",
  key: "toString(9000000000000 - n.createdAt.epochMillis) + n.id",
  row: JOB_ROW,
};

export async function countJobs(database: Database, statuses: readonly JobStatus[]): Promise<number[]> {
  const rows = await database.read<{ count: number }>(
    "UNWIND $statuses AS status RETURN COUNT { (:Job {status: status}) } AS count",
    { statuses },
  );
  return rows.map((row) => row.count);
}
