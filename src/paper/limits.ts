import { InputError } from "./errors.js";

export interface Limits {
  readonly fileBytes: number;
  readonly textCharacters: number;
  readonly xmlDepth: number;
  readonly pdfPages: number;
}

export const DEFAULT_LIMITS: Limits = {
  fileBytes: 50_000_000,
  textCharacters: 2_000_000,
  xmlDepth: 256,
  pdfPages: 1000,
};

const REFUSALS = {
  fileBytes: ["FILE_TOO_LARGE", "The file", "bytes", "THROUGHLINE_MAX_FILE_BYTES"],
  textCharacters: ["TEXT_TOO_LONG", "The text", "characters", "THROUGHLINE_MAX_TEXT_CHARACTERS"],
  xmlDepth: ["XML_TOO_DEEP", "The XML", "levels of nesting", "THROUGHLINE_MAX_XML_DEPTH"],
  pdfPages: ["TOO_MANY_PAGES", "The PDF", "pages", "THROUGHLINE_MAX_PDF_PAGES"],
} as const;

export function overLimit(limits: Limits, limit: keyof Limits): InputError {
  const [code, subject, unit, setting] = REFUSALS[limit];
  const most = limits[limit].toLocaleString("en-US");
  return new InputError(code, `${subject} is over the limit of ${most} ${unit}. Split it, or raise ${setting}.`);
}

export function checkLimit(limits: Limits, limit: keyof Limits, amount: number): void {
  if (amount > limits[limit]) throw overLimit(limits, limit);
}
