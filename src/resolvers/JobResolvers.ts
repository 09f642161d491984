import { setTimeout as sleep } from "node:timers/promises";
import { Arg, Args, Ctx, FieldResolver, ID, Query, Resolver, Root, Subscription } from "type-graphql";
import { jobs, toJob } from "../graph/jobs/readJobs.js";
import type { PaperRow } from "../graph/rows.js";
import type * as plain from "../paper/job.js";
import { PageArgs } from "../schema/connection.js";
import { JobStatus } from "../schema/enums.js";
import { Job, JobConnection, JobResult } from "../schema/job.js";
import { Paper } from "../schema/paper.js";
import { badInput } from "./arguments.js";
import { connection, type Connection } from "./connection.js";
import type { Context } from "./context.js";

const POLL_MS = 250;

/** The job is read from Neo4j, where whichever machine runs it reports. */
async function watchJob(context: Context, id: string): Promise<AsyncIterableIterator<plain.Job>> {
  if (!(await context.job(id))) throw badInput("No job has this id.");
  let closed = false;
  async function* changes(): AsyncGenerator<plain.Job> {
    for (let last = ""; !closed;) {
      context.renew();
      const job = await context.job(id);
      if (job && JSON.stringify(job) !== last) yield job;
      if (job?.status !== "QUEUED" && job?.status !== "RUNNING") return;
      last = JSON.stringify(job);
      await sleep(POLL_MS);
    }
  }
  // A generator hears `return` only at its next yield, and a waiting job may never give one.
  const events = changes();
  const finish = events.return.bind(events);
  return Object.assign(events, {
    return: () => {
      closed = true;
      return finish(undefined);
    },
  });
}

@Resolver(() => Job)
export class JobResolver {
  @Query(() => Job, { nullable: true, description: "A job, or null if there is none." })
  job(@Ctx() context: Context, @Arg("id", () => ID, { description: "Its id." }) id: string): Promise<plain.Job | null> {
    return context.job(id);
  }

  @Query(() => JobConnection, { description: "The jobs, newest first." })
  jobs(
    @Ctx() context: Context,
    @Args(() => PageArgs) page: PageArgs,
    @Arg("status", () => JobStatus, { nullable: true, description: "Only jobs that stand here." })
    status?: string | null,
  ): Connection {
    return connection(context, jobs, page, { filter: { status }, toNode: toJob });
  }

  @Subscription(() => Job, {
    description: "A job as it stands now, and again at each change until it has finished.",
    subscribe: ({ args, context }: { args: { id: string }; context: Context }) => watchJob(context, args.id),
  })
  jobProgress(@Root() job: plain.Job, @Arg("id", () => ID, { description: "The job's id." }) _id: string): plain.Job {
    return job;
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: "What the model ran on: cpu, cuda or webgpu. Null if it has not run.",
  })
  device(@Root() job: plain.Job): string | null {
    return job.results.findLast((result) => result.device)?.device ?? null;
  }

  @FieldResolver(() => [Paper], { description: "The papers of its input that are in the graph." })
  async papers(@Root() job: plain.Job, @Ctx() context: Context): Promise<PaperRow[]> {
    const papers = await Promise.all(job.results.map((result) => context.find("Paper", result.paperId)));
    return papers.filter((paper) => paper !== null);
  }
}

@Resolver(() => JobResult)
export class JobResultResolver {
  @FieldResolver(() => Paper, { nullable: true, description: "The paper, if it is in the graph." })
  paper(@Root() result: plain.JobResult, @Ctx() context: Context): Promise<PaperRow | null> {
    return context.find("Paper", result.paperId);
  }
}
