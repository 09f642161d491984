import { oneLine, type Block } from "../draft.js";
import { captionLabel, standardKind } from "../headings.js";
import { lineJoiner } from "../lineJoiner.js";
import { isUnder, type ClassifiedLine } from "./classifyLines.js";

/** Joins lines into blocks. A paragraph runs on over columns, pages and the captions that interrupt it. */
export function gatherBlocks(lines: readonly ClassifiedLine[]): Block[] {
  const steps = lines.flatMap((line, index) => {
    const above = lines[index - 1];
    return isUnder(line, above, 3) ? [(line.y - above.y) / line.size] : [];
  });
  const leading = steps.sort((a, b) => a - b)[steps.length >> 1] ?? 1.2;

  const groups: ClassifiedLine[][] = [];
  let prose: ClassifiedLine[] = [];
  let caption: ClassifiedLine[] = [];
  for (const line of lines) {
    if (line.role === "caption") {
      if (captionLabel(line.text) && !isUnder(line, caption.at(-1), 1.55)) groups.push((caption = []));
      caption.push(line);
    } else {
      if (startsBlock(line, prose, leading)) groups.push((prose = []));
      prose.push(line);
    }
  }
  const join = lineJoiner(groups.flat().map((line) => line.text));
  return groups.flatMap((group) =>
    group[0] ? [{ role: group[0].role, text: oneLine(join(group.map((line) => line.text))) }] : [],
  );
}

function startsBlock(line: ClassifiedLine, block: readonly ClassifiedLine[], leading: number): boolean {
  const last = block.at(-1);
  if (last?.role !== line.role) return true;
  if (line.role === "title") return false;
  if (line.role === "heading")
    return !isUnder(line, last, 1.55) || last.font !== line.font || standardKind(last.text) !== undefined;

  const endsSentence =
    /[.!?:][)\]"”’]?(?:\[[\d,–-]+\])?$/.test(last.text) && !/\b(?:al|Figs?|e\.g|i\.e|vs|[A-Z])\.$/.test(last.text);
  if (/^\p{Ll}/u.test(line.text)) return false;
  const widest = Math.max(...[...block.slice(-4), line].map((one) => one.right - one.left));
  const isShort = last.right - last.left < widest - 3 * line.size;
  if (!isUnder(line, last, 4)) return endsSentence || isShort;
  const isIndented = line.left > last.left + line.size / 2;
  return line.y - last.y > 1.35 * leading * line.size || [endsSentence, isShort, isIndented].filter(Boolean).length > 1;
}
