import { at } from "../paper/collections.js";
import { standardKind } from "./headings.js";
import { lineJoiner } from "./lineJoiner.js";

const WIDEST_WRAP = 200;

/** Joins the lines of a hard-wrapped text into paragraphs. Any other text comes back unchanged. */
export function unwrap(text: string): string {
  const raw = text.split("\n").map((line) => line.trimEnd());
  const lines = raw.map((line) => line.trimStart());
  const lengths = raw
    .filter((line) => /\S \S/.test(line))
    .map((line) => line.length)
    .sort((a, b) => a - b);
  const width = lengths[Math.floor(lengths.length * 0.9)] ?? Infinity;
  if (width > WIDEST_WRAP) return text;

  const breaks = lines.map((line, index) => {
    const next = lines[index + 1] ?? "";
    if (line === "" || next === "" || standardKind(line) || standardKind(next))
      return { full: false, midSentence: false };
    const nextWord = /^\S{0,200}/.exec(next)?.[0] ?? "";
    const reach = at(raw, index).length + 1 + nextWord.length;
    const isListItem = /^(?:[-*•]|\d{1,2}[.)]) /.test(next) && /[.:;]$/.test(line);
    return {
      full: reach > 0.9 * width && !isListItem,
      midSentence: !/[.!?:]$/.test(line) && /^\p{Ll}/u.test(next) && (reach > width / 2 || line.endsWith("-")),
    };
  });
  const midSentence = breaks.filter((one) => one.midSentence).length;
  if (midSentence === 0 || midSentence < breaks.filter((one) => one.full).length / 5) return text;

  const paragraphs: string[][] = [[]];
  lines.forEach((line, index) => {
    paragraphs.at(-1)?.push(line);
    const { full, midSentence } = at(breaks, index);
    if (!full && !midSentence && index < lines.length - 1) paragraphs.push([]);
  });
  return paragraphs.map(lineJoiner(lines)).join("\n");
}
