/** Why an input was refused or a job failed. Programs match on these, so a code never changes meaning. */
export const ERROR_CODES = {
  INVALID_INPUT: "The arguments do not make sense together, or one is malformed.",
  EMPTY_TEXT: "The input holds no prose.",
  UNKNOWN_FORMAT: "The input is in no format that can be read.",
  MALFORMED_XML: "The XML is broken or cut short.",
  MALFORMED_JSON: "The JSON is broken or cut short.",
  MALFORMED_GZIP: "The gzip data is broken or cut short.",
  MALFORMED_PDF: "The PDF is broken or cut short.",
  ENCRYPTED_PDF: "The PDF needs a password.",
  SCANNED_PDF: "The PDF has no usable text layer.",
  UNDECODABLE_TEXT: "The bytes are not valid in the encoding that they declare, or in UTF-8.",
  FILE_TOO_LARGE: "The file, or what it unpacks to, is over the size limit.",
  TEXT_TOO_LONG: "The paper's text is over the length limit.",
  XML_TOO_DEEP: "The XML is nested deeper than the limit.",
  TOO_MANY_PAGES: "The PDF has more pages than the limit.",
  INVALID_IDENTIFIER: "The identifier is not a PMCID, PMID or DOI.",
  NOT_IN_PMC: "PubMed Central has no paper with this identifier.",
  RESTRICTED: "PubMed Central has the paper, but its publisher withholds the full text.",
  SOURCE_UNAVAILABLE: "Europe PMC and NCBI could not be reached.",
  NOT_FOUND: "Nothing has this id.",
  WRONG_STATE: "The job is not in a state that allows this.",
  QUEUE_FULL: "Too many jobs are waiting. Send the paper again later.",
  CANCELLED: "The job was cancelled.",
  MALFORMED_DICTIONARY: "A line of a dictionary file is broken.",
  PIPELINE_CRASHED: "The process that reads and resolves papers died or hung on every try.",
  INTERNAL: "A fault of ours or of the database. The server's log has the details.",
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

export interface Problem {
  readonly code: ErrorCode;
  readonly message: string;
}

/** A fault of the input. Trying again with the same input gives the same error. */
export class InputError extends Error implements Problem {
  override readonly name = "InputError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A fault of the machine or its settings. The message is one line that says what to do. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

/** A fault that may be gone on the next try: a service is down, or a process died. */
export class PassingError extends Error implements Problem {
  override readonly name = "PassingError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The plain data of an input error. Any other error is thrown on. */
export function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return { code: error.code, message: error.message };
  throw error;
}
