import type { Span } from "../paper/span.js";

/** Returns a function that recounts a span in characters, as brat and the BioC libraries count. */
export function inCodePoints(text: string): (span: Span) => Span {
  const counts = new Uint32Array(text.length + 1);
  for (let index = 0; index < text.length; index++) {
    const isSecondHalf = (text.charCodeAt(index) & 0xfc00) === 0xdc00;
    counts[index + 1] = (counts[index] ?? 0) + Number(!isSecondHalf);
  }
  return ([start, end]) => [counts[start] ?? 0, counts[end] ?? 0];
}
