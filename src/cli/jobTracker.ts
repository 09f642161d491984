import { SingleBar } from "cli-progress";
import { chunks, groupBy } from "../paper/collections.js";
import type { Problem } from "../paper/errors.js";
import { failure, OUTCOMES, type JobStatus, type Outcome } from "../paper/job.js";
import type { Client } from "./client.js";

interface Result {
  readonly outcome: Outcome;
  readonly error: Problem | null;
  readonly paper?: { readonly id: string } | null;
}

interface Report {
  readonly status: JobStatus;
  readonly progress: number;
  readonly results: readonly Result[];
}

export interface JobTracker {
  readonly waiting: () => number;
  add(name: string, jobId: string): void;
  refuse(name: string, problem: Problem): void;
  /** Looks at the oldest jobs once, and reports those that have finished. */
  poll(): Promise<void>;
  /** Waits for all of them, and returns whether every paper landed. */
  finish(): Promise<boolean>;
}

const FIELDS = "fragment Report on Job { status progress results { outcome error { code message } paper { id } } }";

/** Follows jobs. Each paper's outcome goes to standard output, and progress and failures to standard error. */
export function jobTracker(client: Client, total: number): JobTracker {
  const pending: { name: string; jobId: string }[] = [];
  const outcomes: Outcome[] = [];
  const bar = new SingleBar({
    format: "{bar} {percentage}% of {total}, {eta_formatted} left",
    clearOnComplete: true,
    gracefulExit: false,
  });
  const wordOf = (outcome: Outcome): string => (outcome === "NOT_IN_PMC" ? "not in PMC" : outcome.toLowerCase());
  let finished = 0;
  bar.start(total, 0);

  const report = (name: string, results: readonly Result[]): void => {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    for (const { outcome, error, paper } of results) {
      outcomes.push(outcome);
      console.log([wordOf(outcome), name, paper?.id ?? error?.code].join("\t"));
      if (error) console.error(`${name}: ${error.code}: ${error.message}`);
    }
    finished += 1;
  };
  const poll = async (): Promise<void> => {
    const [oldest = []] = chunks(pending, 50);
    const query = oldest
      .map(({ jobId }, index) => `j${index}: job(id: ${JSON.stringify(jobId)}) { ...Report }`)
      .join(" ");
    const reports = query ? await client.request<Record<string, Report | null>>(`{ ${query} } ${FIELDS}`) : {};
    let underWay = 0;
    oldest.forEach((entry, index) => {
      const job = reports[`j${index}`];
      if (job?.status === "QUEUED" || job?.status === "RUNNING") underWay += job.progress;
      else {
        pending.splice(pending.indexOf(entry), 1);
        report(
          entry.name,
          job?.results ?? [failure({ code: "NOT_FOUND", message: "The server no longer has this job." })],
        );
      }
    });
    bar.update(finished + underWay);
    if (oldest.every((entry) => pending.includes(entry))) await client.pause(400);
  };

  return {
    waiting: () => pending.length,
    add: (name, jobId) => pending.push({ name, jobId }),
    refuse(name, problem) {
      report(name, [failure(problem)]);
    },
    poll: () =>
      poll().catch((error: unknown) => {
        bar.stop();
        throw error;
      }),
    async finish() {
      while (pending.length > 0) await this.poll();
      bar.stop();
      const counts = groupBy(outcomes, (outcome) => outcome);
      console.error(
        OUTCOMES.flatMap((outcome) =>
          counts.has(outcome) ? `${counts.get(outcome)?.length ?? 0} ${wordOf(outcome)}` : [],
        ).join(", ") || "Nothing to do.",
      );
      return outcomes.every((outcome) => outcome === "INGESTED" || outcome === "UNCHANGED");
    },
  };
}
