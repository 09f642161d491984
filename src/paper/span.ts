/** A half-open range of UTF-16 code units: `text.slice(start, end)` is the span. */
export type Span = readonly [start: number, end: number];

/** A word: a run of letters and digits, a possessive ending, or any other visible character alone. */
export const WORD = /[\p{L}\p{N}\p{M}]+|(?<=[\p{L}\p{N}])['’]s(?![\p{L}\p{N}])|[^\s\p{Cf}]/gu;

/** Narrows a span past the white space at its ends. It is empty when nothing else is in it. */
export function trimSpan(text: string, [start, end]: Span): Span {
  const trimmed = text.slice(start, end).trimStart();
  return [end - trimmed.length, end - trimmed.length + trimmed.trimEnd().length];
}

/** The words of a mention. A gap in a discontinuous one shows as an ellipsis. */
export function textOf(text: string, spans: readonly Span[]): string {
  return spans.map((span) => text.slice(...span)).join(" … ");
}

/** Cuts a text to a length for a caption or a message, never inside a character. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
