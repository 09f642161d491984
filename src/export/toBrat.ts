import type { Annotations } from "../paper/annotations.js";
import type { Paper } from "../paper/paper.js";
import type { Span } from "../paper/span.js";
import { inCodePoints } from "./codePoints.js";

/** The `.ann` file of brat's standoff format. Its `.txt` file is the paper's text. */
export function toBrat({ text }: Paper, { chains, names }: Annotations): string {
  const counted = inCodePoints(text);
  const lines: string[] = [];
  let count = 0;
  const mark = (type: string, spans: readonly Span[]): string => {
    const offsets = spans.map((span) => counted(span).join(" ")).join(";");
    lines.push(`T${++count}\t${type} ${offsets}\t${spans.map((span) => text.slice(...span)).join(" ")}`);
    return `T${count}`;
  };
  names.forEach(({ type, span, entity }, index) => {
    const target = mark(type, [span]);
    lines.push(`N${index + 1}\tReference ${target} ${entity}\t${text.slice(...span)}`);
  });
  for (const { mentions } of chains) {
    const targets = mentions.map((mention) => mark("Mention", mention.spans));
    lines.push(`*\tCoreference ${targets.join(" ")}`);
  }
  return lines.map((line) => `${line}\n`).join("");
}
