import type { Database } from "../graph/database.js";
import { relinkPapers } from "../graph/entities/relinkPapers.js";
import { finishJob, renewClaim, type Claim } from "../graph/jobs/claims.js";
import { findStored, isUnchanged, newPaperId } from "../graph/papers/findStored.js";
import { readPaper } from "../graph/papers/readPaper.js";
import { writePaper } from "../graph/papers/writePaper.js";
import { InputError, type Problem } from "../paper/errors.js";
import { cleanIds, parseIdentifier } from "../paper/identifier.js";
import { failure, type JobInput, type JobResult } from "../paper/job.js";
import type { Limits } from "../paper/limits.js";
import type { Paper, PaperIds } from "../paper/paper.js";
import type { PaperFetcher } from "../sources/paperFetcher.js";
import type { PipelineProcess } from "./pipelineProcess.js";

export interface Tools {
  readonly database: Database;
  readonly pipeline: PipelineProcess;
  readonly fetchPaper: PaperFetcher;
  readonly limits: Limits;
  readonly modelVersion: string;
  readonly leaseMs: number;
}

/** How a job stands to its neighbours in the queue: it is resolved while the one before it is written. */
export interface Turn {
  readonly signal: AbortSignal;
  readonly onProgress: (share: number) => void;
  /** Waits for the write under way, if that is of a paper with any of these ids. */
  readonly afterWriteOf: (ids: readonly string[]) => Promise<void>;
  /** Lets the next job start. All that is left of this one is to write the paper with these ids. */
  readonly handOver: (ids: readonly string[]) => Promise<void>;
}

const idsOf = (paper: PaperIds & { readonly id?: string }): string[] =>
  [paper.id ?? newPaperId(paper), paper.doi, paper.pmid, paper.pmcid].filter((id) => id !== null);

/** One job, from its input to the graph. Each paper is one transaction, and the last one ends the job too. */
export async function ingest(tools: Tools, claim: Claim, turn: Turn): Promise<JobResult[]> {
  const { database, pipeline } = tools;
  const papers = await papersOf(tools, claim.input, turn);
  const results: JobResult[] = [];
  for (const [index, paper] of papers.entries()) {
    const isLast = index === papers.length - 1;
    if ("text" in paper) await turn.afterWriteOf(idsOf(paper));
    const stored = "text" in paper ? await findStored(database.write, paper) : [];
    if (!("text" in paper) || isUnchanged(paper, tools.modelVersion, stored)) {
      results.push(
        "code" in paper ? failure(paper) : { outcome: "UNCHANGED", paperId: stored[0]?.id ?? null, error: null },
      );
      if (isLast) await finishJob(database.write, claim, results);
      continue;
    }
    const report = (share: number): void => {
      turn.onProgress((index + 0.85 * share) / papers.length);
    };
    const annotations = await pipeline.annotate(paper.text, report, turn.signal);
    if (isLast) await turn.handOver([paper, ...stored].flatMap(idsOf));
    const result = await database.transaction(async (run) => {
      const paperId = await writePaper(run, paper, annotations);
      const written = { outcome: "INGESTED", paperId, error: null, device: pipeline.device() } as const;
      // Either of these throws, and so undoes the write, if the job has been cancelled.
      await (isLast
        ? finishJob(run, claim, [...results, written])
        : renewClaim(run, claim, (index + 1) / papers.length, tools.leaseMs));
      return written;
    });
    results.push(result);
    await relinkPapers(database, { only: result.paperId }); // in case a dictionary was loaded during the write
  }
  return results;
}

async function papersOf(
  tools: Tools,
  { bytes, identifier, paperId, title, filename }: JobInput,
  { signal, afterWriteOf }: Turn,
): Promise<(Paper | Problem)[]> {
  const { database, pipeline, limits } = tools;
  if (bytes) return pipeline.read(bytes, { title, filename, limits }, signal);

  const wanted = identifier ? parseIdentifier(identifier) : undefined;
  await afterWriteOf([wanted?.value ?? paperId ?? ""]);
  const [known] = wanted ? await findStored(database.write, cleanIds({ [wanted.kind]: wanted.value })) : [];
  if (wanted && (!known || known.abstractOnly)) {
    const { bytes, ids } = await tools.fetchPaper(wanted, signal);
    const papers = await pipeline.read(bytes, { title, limits }, signal);
    return papers.map((paper) =>
      "text" in paper
        ? { ...paper, doi: paper.doi ?? ids.doi, pmid: paper.pmid ?? ids.pmid, pmcid: paper.pmcid ?? ids.pmcid }
        : paper,
    );
  }
  // A full text that is already here is never fetched again.
  const whole = await readPaper(database.write, known?.id ?? paperId ?? "");
  if (!whole) throw new InputError("NOT_FOUND", "The paper was deleted before its job ran.");
  return [{ ...whole.paper, title: title ?? whole.paper.title }];
}
