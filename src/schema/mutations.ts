import { Field, ID, InputType, Int, ObjectType } from "type-graphql";
import { ErrorCode } from "./enums.js";
import { Job } from "./job.js";

@InputType("IngestPaperInput", {
  description: "A paper to ingest. Give exactly one of `text`, `base64` and `identifier`.",
})
export class IngestPaperInput {
  @Field(() => String, {
    nullable: true,
    description: "A paper in any textual format: plain text, Markdown, JATS, BioC, PubMed XML or TEI.",
  })
  text?: string | null;

  @Field(() => String, { nullable: true, description: "A file's bytes: any of those, or a PDF, gzipped or not." })
  base64?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "A PMCID, PMID or DOI, or an address that has one, to fetch from PubMed Central.",
  })
  identifier?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "Labels the job, and stands in for a missing title. The format is told from the content.",
  })
  filename?: string | null;

  @Field(() => String, { nullable: true, description: "Replaces the paper's own title." })
  title?: string | null;
}

@ObjectType("UserError", { description: "A fault of the request that its sender can correct." })
export class UserError {
  @Field(() => ErrorCode, { description: "For programs." })
  code!: string;

  @Field(() => String, { description: "For people: the cause, and what to do." })
  message!: string;

  @Field(() => [String], { nullable: true, description: "The path to the argument at fault." })
  field!: string[] | null;
}

@ObjectType("IngestPaperPayload", { description: "The answer to one paper sent." })
export class IngestPaperPayload {
  @Field(() => Job, { nullable: true, description: "Its job, already stored. Null if it was refused." })
  job!: Job | null;

  @Field(() => [UserError], { description: "Why nothing was done, if that is so." })
  userErrors!: UserError[];
}

@ObjectType("DeletePaperPayload", { description: "The answer to `deletePaper`." })
export class DeletePaperPayload {
  @Field(() => ID, { nullable: true, description: "The id that the paper had." })
  deletedId!: string | null;

  @Field(() => [UserError], { description: "Why nothing was done, if that is so." })
  userErrors!: UserError[];
}

@ObjectType("JobPayload", { description: "The answer to `cancelJob` or `retryJob`." })
export class JobPayload {
  @Field(() => Job, { nullable: true, description: "The job as it now stands." })
  job!: Job | null;

  @Field(() => [UserError], { description: "Why nothing was done, if that is so." })
  userErrors!: UserError[];
}

@ObjectType("ReprocessPapersPayload", { description: "The answer to `reprocessPapers`." })
export class ReprocessPapersPayload {
  @Field(() => [Job], { description: "One for each paper queued." })
  jobs!: Job[];

  @Field(() => Int, { description: "How many more did not fit in the queue. Call again for them." })
  remaining!: number;
}
