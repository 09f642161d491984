import { basename } from "node:path";
import type { Config } from "../config.js";
import type { Submission } from "../ingest/checkInput.js";
import { InputError, problemOf, SetupError, type Problem } from "../paper/errors.js";
import { matchIdentifier } from "../paper/identifier.js";
import type { Limits } from "../paper/limits.js";
import { openFile } from "../parse/openFile.js";
import { createClient, type Client } from "./client.js";
import { expandInputs, readInput, type Input } from "./expandInputs.js";
import { jobTracker } from "./jobTracker.js";

const SEND =
  "mutation ($input: IngestPaperInput!) { answer: ingestPaper(input: $input) { job { id } userErrors { code message } } }";
/** Enough to keep many workers busy, without copying a whole folder into the database ahead of them. */
const MOST_WAITING = 200;

export async function ingest(config: Config, names: readonly string[], idsFile: string | undefined): Promise<void> {
  const inputs = [...(await expandInputs(names)), ...(idsFile ? await readIds(idsFile, config.limits) : [])];
  if (inputs.length === 0)
    throw new SetupError("Give files, folders or identifiers, or a list of identifiers with --ids.");
  if (!(await sendInputs(createClient(config.client), inputs, config.limits))) process.exitCode = 1;
}

export async function reprocess(config: Config): Promise<void> {
  const client = createClient(config.client);
  for (let more = true; more;) {
    const { answer } = await client.request<{ answer: { jobs: { id: string; label: string }[]; remaining: number } }>(
      "mutation { answer: reprocessPapers { jobs { id label } remaining } }",
    );
    const tracker = jobTracker(client, answer.jobs.length);
    for (const { id, label } of answer.jobs) tracker.add(label, id);
    if (!(await tracker.finish())) process.exitCode = 1;
    more = answer.remaining > 0 && !process.exitCode;
    if (more) await client.pause(1000);
  }
}

/** Sends inputs one by one and waits for their jobs. Returns whether every paper landed. */
export async function sendInputs(client: Client, inputs: readonly Input[], limits: Limits): Promise<boolean> {
  await client.request("{ __typename }"); // a missing server is reported before any bar is drawn
  const tracker = jobTracker(client, inputs.length);
  const send = async (input: Submission): Promise<string | Problem> => {
    for (;;) {
      const { answer } = await client.request<{ answer: { job: { id: string }; userErrors: Problem[] } }>(SEND, {
        input,
      });
      if (answer.userErrors[0]?.code !== "QUEUE_FULL") return answer.userErrors[0] ?? answer.job.id;
      await tracker.poll();
    }
  };
  for (const input of inputs) {
    while (tracker.waiting() >= MOST_WAITING) await tracker.poll();
    const sent = await submissionOf(input, limits).then(send, problemOf);
    if (typeof sent === "string") tracker.add(input.name, sent);
    else tracker.refuse(input.name, sent);
  }
  return tracker.finish();
}

async function submissionOf({ name, isFile }: Input, limits: Limits): Promise<Submission> {
  if (isFile) return { base64: (await readInput(name, limits)).toString("base64"), filename: basename(name) };
  if (matchIdentifier(name)) return { identifier: name };
  throw new InputError("INVALID_IDENTIFIER", "This is no file or folder, and no PMCID, PMID or DOI.");
}

/** One identifier to a line, as typed or as a spreadsheet's single column, with `#` comments and a heading allowed. */
async function readIds(file: string, limits: Limits): Promise<Input[]> {
  const text = await openFile(await readInput(file, limits), limits);
  if (typeof text !== "string")
    throw new InputError("UNKNOWN_FORMAT", `${file} is a PDF. --ids takes a list of identifiers, one to a line.`);
  const lines = text.split("\n").map((line) =>
    line
      .trim()
      .replace(/[,;]{1,100}$/, "")
      .replace(/^"(.*)"$/, "$1"),
  );
  const ids = lines.filter(
    (line) => line !== "" && !line.startsWith("#") && !/^(?:pmc?|pubmed)? ?ids?$|^dois?$/i.test(line),
  );
  return [...new Set(ids)].map((name) => ({ name, isFile: false }));
}
