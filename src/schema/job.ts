import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { connectionType } from "./connection.js";
import { ErrorCode, JobStatus, Outcome } from "./enums.js";

@ObjectType("JobError", { description: "Why a job or one of its papers failed." })
export class JobError {
  @Field(() => ErrorCode, { description: "For programs." })
  code!: string;

  @Field(() => String, { description: "For people: the cause, and what to do." })
  message!: string;
}

@ObjectType("JobResult", { description: "What became of one paper of a job." })
export class JobResult {
  @Field(() => Outcome, { description: "In a word." })
  outcome!: string;

  @Field(() => JobError, { nullable: true, description: "Why the paper is not in the graph." })
  error!: JobError | null;
}

@ObjectType("Job", { description: "The ingestion of one file or identifier." })
export class Job {
  @Field(() => ID, { description: "For `job` and `jobProgress`." })
  id!: string;

  @Field(() => String, { description: "The file name, identifier or title that it was given." })
  label!: string;

  @Field(() => JobStatus, { description: "Where it stands." })
  status!: string;

  @Field(() => Float, { description: "The share done, from 0 to 1." })
  progress!: number;

  @Field(() => Int, { description: "How many times it has been started." })
  attempts!: number;

  @Field(() => JobError, { nullable: true, description: "Why it failed." })
  error!: JobError | null;

  @Field(() => [JobResult], { description: "Once it has finished, one for each paper in its input." })
  results!: JobResult[];

  @Field(() => String, { description: "When it was accepted, in ISO 8601." })
  createdAt!: string;
}

export const JobConnection = connectionType("Job", Job);
