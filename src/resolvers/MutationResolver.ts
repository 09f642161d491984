import { Arg, Ctx, ID, Mutation, Resolver } from "type-graphql";
import { cancelJob } from "../graph/jobs/manageJobs.js";
import { deletePaper } from "../graph/papers/deletePaper.js";
import { SOURCE_FIELDS } from "../ingest/checkInput.js";
import { at } from "../paper/collections.js";
import type { Job } from "../paper/job.js";
import { MAX_PAGE } from "../schema/connection.js";
import {
  DeletePaperPayload,
  IngestPaperInput,
  IngestPaperPayload,
  JobPayload,
  ReprocessPapersPayload,
  type UserError,
} from "../schema/mutations.js";
import { badInput } from "./arguments.js";
import type { Context } from "./context.js";
import { findPaper } from "./findPaper.js";

interface Answer {
  readonly job: Job | null;
  readonly userErrors: UserError[];
}

const JOB_ID = { description: "The job's id." };

async function submit(
  context: Context,
  inputs: IngestPaperInput[],
  pathOf: (index: number) => string[],
): Promise<Answer[]> {
  const answers = await context.desk.submit(inputs);
  context.renew(); // the papers are accepted, so the answer must not time out
  return answers.map((answer, index) => {
    if ("id" in answer) return { job: answer, userErrors: [] };
    const given = SOURCE_FIELDS.filter((field) => typeof at(inputs, index)[field] === "string");
    return { job: null, userErrors: [{ ...answer, field: [...pathOf(index), ...(given.length === 1 ? given : [])] }] };
  });
}

async function changedJob(context: Context, id: string, changed: boolean, refusal: string): Promise<Answer> {
  const job = await context.job(id);
  const error = job ? { code: "WRONG_STATE", message: refusal } : { code: "NOT_FOUND", message: "No job has this id." };
  return { job, userErrors: changed ? [] : [{ ...error, field: ["id"] }] };
}

@Resolver()
export class MutationResolver {
  @Mutation(() => IngestPaperPayload, {
    description: "Stores a paper as a job and answers at once. It then lands whole, or its job says why not.",
  })
  async ingestPaper(
    @Ctx() context: Context,
    @Arg("input", () => IngestPaperInput, { description: "The paper." }) input: IngestPaperInput,
  ): Promise<Answer> {
    return at(await submit(context, [input], () => ["input"]), 0);
  }

  @Mutation(() => [IngestPaperPayload], {
    description: "As `ingestPaper`, with one answer for each input. A bad one does not stop the others.",
  })
  ingestPapers(
    @Ctx() context: Context,
    @Arg("inputs", () => [IngestPaperInput], { description: `Up to ${MAX_PAGE} papers.` }) inputs: IngestPaperInput[],
  ): Promise<Answer[]> {
    if (inputs.length > MAX_PAGE)
      throw badInput(`\`inputs\` has ${inputs.length} papers. Send at most ${MAX_PAGE} at once.`);
    return submit(context, inputs, (index) => ["inputs", String(index)]);
  }

  @Mutation(() => DeletePaperPayload, { description: "Removes a paper, and the entities that no other paper names." })
  async deletePaper(
    @Ctx() context: Context,
    @Arg("id", () => ID, { description: "Its id, DOI, PMCID or PMID." }) id: string,
  ): Promise<DeletePaperPayload> {
    const paper = await findPaper(context, id);
    if (paper && (await deletePaper(context.database, paper.id))) return { deletedId: paper.id, userErrors: [] };
    return { deletedId: null, userErrors: [{ code: "NOT_FOUND", message: "No paper has this id.", field: ["id"] }] };
  }

  @Mutation(() => JobPayload, {
    description: "Stops a queued or running job, which then fails with the code CANCELLED.",
  })
  async cancelJob(@Ctx() context: Context, @Arg("id", () => ID, JOB_ID) id: string): Promise<Answer> {
    return changedJob(context, id, await cancelJob(context.database, id), "The job has already finished.");
  }

  @Mutation(() => JobPayload, { description: "Queues a job again that was cancelled or ran out of attempts." })
  async retryJob(@Ctx() context: Context, @Arg("id", () => ID, JOB_ID) id: string): Promise<Answer> {
    const refusal =
      "Only a job that was cancelled or ran out of attempts can be retried. Send bad input again once it is corrected.";
    return changedJob(context, id, await context.desk.retry(id), refusal);
  }

  @Mutation(() => ReprocessPapersPayload, {
    description: "Queues every paper that another model made, to be resolved again from its stored text.",
  })
  reprocessPapers(@Ctx() context: Context): Promise<{ jobs: Job[]; remaining: number }> {
    return context.desk.reprocess();
  }
}
