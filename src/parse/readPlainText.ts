import { trimSpan } from "../paper/span.js";
import type { Layout, PlacedBlock } from "./assemblePaper.js";
import type { Block } from "./draft.js";
import { captionLabel, nestHeadings, standardKind } from "./headings.js";
import { unwrap } from "./unwrap.js";

/** Finds the title, headings and captions of a text without moving any character of a clean one. */
export function readPlainText(source: string): Layout {
  const text = unwrap(source);
  const spans = [...text.matchAll(/[^\n]+/g)]
    .map((line) => trimSpan(text, [line.index, line.index + line[0].length]))
    .filter(([start, end]) => start < end);
  const lines = spans.map((span) => text.slice(...span));
  const blocks: PlacedBlock[] = [];
  spans.forEach((span, index) => {
    const line = text.slice(...span);
    const previous = blocks.at(-1);
    // "Figure 1" on a line of its own is followed by its title and then its legend.
    if (
      previous?.role === "caption" &&
      previous.text.length < 300 &&
      !/[.!?]\s|[^\d][.!?)]$/.test(previous.text) &&
      !standardKind(line) &&
      !captionLabel(line)
    ) {
      blocks[blocks.length - 1] = { ...previous, text: `${previous.text}\n${line}`, span: [previous.span[0], span[1]] };
    } else blocks.push({ role: roleOf(line, index, lines[index + 1]), text: line, span });
  });
  return { text, blocks: nestHeadings(blocks) };
}

function roleOf(line: string, index: number, next: string | undefined): Block["role"] {
  if (captionLabel(line)) return "caption";
  if (next === undefined) return "paragraph";
  if (line.length < 60 && standardKind(line)) return "heading";
  const isOpenEnded = !/[.!,;:]["”)\]]?$/.test(line) && !/\p{Ll}{3}\. \p{Lu}/u.test(line);
  if (index === 0) return line.length <= 300 && (isOpenEnded || standardKind(next)) ? "title" : "paragraph";
  return isOpenEnded &&
    line.length <= 160 &&
    /^[\p{L}\p{N}].*\p{L}{3}/u.test(line) &&
    !/[=@]| - |:\/\/|5['′]-/.test(line)
    ? "heading"
    : "paragraph";
}
