import { number, percent } from "../format.js";
import { hrefOf } from "../route.js";
import { Status } from "../shell/Status.js";
import type { Job } from "./queries.js";
import type { JobDesk } from "./useJobs.js";

/** The failures that are no fault of the input, which the server therefore keeps. */
const RETRIABLE = ["CANCELLED", "PIPELINE_CRASHED", "SOURCE_UNAVAILABLE", "INTERNAL"];

export function JobList({ desk }: { desk: JobDesk }) {
  const { load, refusals, sending, showOlder } = desk;
  const { running, latest, queued } = load.data ?? {};
  // Behind a long queue, the running job is not among the latest.
  const earlier = running?.nodes.filter((job) => !latest?.nodes.some(({ id }) => id === job.id)) ?? [];
  const jobs = [...earlier, ...(latest?.nodes ?? [])];
  if (jobs.length + refusals.length === 0 && sending === null && !load.error) return null;

  return (
    <section class="jobs" aria-label="Jobs">
      <h2>Jobs {queued && queued.totalCount > 0 && <span class="tally">{number(queued.totalCount)} waiting</span>}</h2>
      <ul class="rows">
        {sending !== null && (
          <li class="job">
            <span class="label">{sending}</span>
            <span class="state">Sending</span>
            <progress aria-label={sending} />
          </li>
        )}
        {refusals.map(({ label, message }, index) => (
          <li key={index} class="job failed" role="alert">
            <span class="label">{label}</span>
            <span class="state">Refused</span>
            <p class="problem">{message}</p>
          </li>
        ))}
        {jobs.map((job) => (
          <JobRow key={job.id} job={job} desk={desk} />
        ))}
      </ul>
      <Status of={{ ...load, loading: false, more: showOlder }} />
    </section>
  );
}

function JobRow({ job, desk }: { job: Job; desk: JobDesk }) {
  const { label, status, progress, error, results } = job;
  const isUnfinished = status === "QUEUED" || status === "RUNNING";
  const problems = new Set([error, ...results.map((result) => result.error)].flatMap((one) => one?.message ?? []));
  return (
    <li class={`job ${status.toLowerCase()}`}>
      <span class="label">{label}</span>
      <span class="state">
        {{ QUEUED: "Waiting", RUNNING: percent(progress), DONE: "Done", FAILED: "Failed" }[status]}
        {isUnfinished && (
          <button
            onClick={() => {
              desk.cancel(job);
            }}
          >
            Cancel
          </button>
        )}
        {status === "FAILED" && RETRIABLE.includes(error?.code ?? "") && (
          <button
            onClick={() => {
              desk.retry(job);
            }}
          >
            Retry
          </button>
        )}
      </span>
      {isUnfinished && <progress aria-label={label} value={progress} />}
      {results.map(
        ({ paper }, index) =>
          paper && (
            <a key={index} href={hrefOf({ view: "paper", id: paper.id })}>
              {paper.title}
            </a>
          ),
      )}
      {[...problems].map((message) => (
        <p key={message} class="problem">
          {message}
        </p>
      ))}
    </li>
  );
}
