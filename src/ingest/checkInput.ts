import { InputError } from "../paper/errors.js";
import { parseIdentifier } from "../paper/identifier.js";
import type { JobInput } from "../paper/job.js";
import { checkLimit, type Limits } from "../paper/limits.js";
import { shorten } from "../paper/span.js";
import { openFile } from "../parse/openFile.js";
import { isCollectionFormat, readPapers } from "../parse/readPapers.js";

export interface Submission {
  readonly text?: string | null;
  readonly base64?: string | null;
  readonly identifier?: string | null;
  readonly filename?: string | null;
  readonly title?: string | null;
}

export const SOURCE_FIELDS = ["text", "base64", "identifier"] as const;

/** Markup up to this size is read before the answer. More would hold up the server, so its job finds the faults. */
const READ_AT_ONCE = 3_000_000;

/** Turns a submission into a job's input, and throws an `InputError` for any fault that is quick to find. */
export async function checkInput(submission: Submission, limits: Limits): Promise<JobInput> {
  const { text, base64, identifier } = submission;
  if (SOURCE_FIELDS.filter((field) => typeof submission[field] === "string").length !== 1) {
    throw new InputError("INVALID_INPUT", "Give exactly one of text, base64 and identifier.");
  }
  const [title, filename] = [submission.title, submission.filename].map(
    (name) => shorten(name?.trim().toWellFormed() ?? "", 1000) || null,
  );
  if (typeof identifier === "string") return { identifier: parseIdentifier(identifier).value, title };

  const input = text ?? decodeBase64(base64 ?? "", limits);
  const content = await openFile(input, limits);
  if (typeof content === "string" && (content.length <= READ_AT_ONCE || !isCollectionFormat(content))) {
    await readPapers(content, { limits });
  }
  // The byte-order mark overrules any other encoding that XML sent as text still declares.
  return { bytes: typeof input === "string" ? Buffer.from(`\ufeff${input}`) : input, title, filename };
}

function decodeBase64(base64: string, limits: Limits): Uint8Array {
  const payload = base64.replace(/^data:[^,]{0,200};base64,/, "");
  const bytes = Buffer.from(payload, "base64");
  checkLimit(limits, "fileBytes", bytes.length);
  if (/[^\w+/=\s-]|=\s*[^=\s]/.test(payload)) {
    throw new InputError(
      "INVALID_INPUT",
      "The base64 field is not base64. Encode the file's bytes, or use the text field.",
    );
  }
  return bytes;
}
