import { groupBy, maxBy, sumBy } from "../../paper/collections.js";
import type { Block } from "../draft.js";
import { captionLabel, isReferencesHeading, standardKind } from "../headings.js";
import type { Line } from "./extractLines.js";

export interface ClassifiedLine extends Line {
  readonly role: Block["role"];
}

const sameSize = (a: Line, b: Line): boolean => Math.abs(a.size - b.size) < 0.35;
const isMainHeading = (line: Line): boolean =>
  /^[\p{Lu}\d]/u.test(line.text) &&
  !line.text.endsWith(".") &&
  (standardKind(line.text) !== undefined || isReferencesHeading(line.text));

/** Whether a line stands right under another, no further down than `spacing` times its size. */
export function isUnder(line: Line, above: Line | undefined, spacing: number): above is Line {
  if (above?.page !== line.page || line.left >= above.right || line.right <= above.left) return false;
  return line.y > above.y && line.y - above.y < spacing * line.size;
}

/**
 * Keeps the lines that are title, heading, prose or caption, judging by the type that most of the
 * paper is set in. Authors, footnotes, table cells and the labels in figures are left out.
 */
export function classifyLines(all: readonly Line[], body: Line): ClassifiedLine[] {
  const title = titleLines(all, body);
  const lines = fromAbstract(all).filter((line) => !title.includes(line));
  const rows = groupBy(lines, (line) => `${line.page} ${Math.round(line.y)}`);
  const isCell = (line: Line): boolean => {
    const neighbours = (rows.get(`${line.page} ${Math.round(line.y)}`) ?? [])
      .slice(0, 20)
      .filter((other) => other.text.length < 25);
    return line.text.length < 25 && neighbours.length > 2;
  };

  const kept = title.map((line): ClassifiedLine => ({ ...line, role: "title" }));
  let abstract: Line | undefined;
  let above: Line | undefined;
  let aboveRole: Block["role"] | undefined;
  lines.forEach((line, index) => {
    const follows = isUnder(line, above, 1.55) && sameSize(line, above);
    const roleOf = (): Block["role"] | undefined => {
      if (isCell(line)) return undefined;
      if (captionLabel(line.text) && !(follows && aboveRole === "paragraph")) return "caption";
      if (follows && aboveRole === "caption") return "caption";
      if (
        isMainHeading(line) &&
        line.size >= 0.8 * body.size &&
        (line.font !== body.font || sameSize(line, body) || line.size > body.size)
      )
        return "heading";
      if (abstract && sameSize(line, abstract) && line.page <= abstract.page + 1) return "paragraph";
      const standsOut = line.size > body.size + 0.35 || (line.font !== body.font && line.size > 0.9 * body.size);
      const midParagraph = aboveRole === "paragraph" && (follows || !/[.:!?)\]”"]$/.test(above?.text ?? ""));
      if (
        standsOut &&
        !midParagraph &&
        !opensLongRun(lines.slice(index, index + 4)) &&
        isHeadingLike(line, aboveRole === "heading" && follows)
      )
        return "heading";
      // The parts of a displayed formula are in other fonts, and off the paragraph's margin.
      const goesOn = follows && aboveRole === "paragraph" && Math.abs(line.left - (above?.left ?? 0)) < 3 * line.size;
      const hasWords = (line.font === body.font ? /\p{L}{2}/u : /\p{L}{2}\W+\p{L}+\W+\p{L}{2}/u).test(line.text);
      return sameSize(line, body) && (goesOn || hasWords) ? "paragraph" : undefined;
    };
    const role = roleOf();
    if (role === "heading" && isMainHeading(line))
      abstract =
        standardKind(line.text) === "ABSTRACT" ? firstUnder(line, lines.slice(index + 1, index + 20)) : undefined;
    if (role) kept.push({ ...line, role });
    [above, aboveRole] = [line, role];
  });
  return kept;
}

function firstUnder(heading: Line, after: readonly Line[]): Line | undefined {
  return after.find((line) => line.right > heading.left);
}

/** Lists and quotations have fonts of their own too, and go on for longer than a heading does. */
function opensLongRun(lines: readonly Line[]): boolean {
  return lines.length === 4 && lines.every((line) => line.font === lines[0]?.font && sameSize(line, lines[0]));
}

function isHeadingLike({ text }: Line, continuesHeading: boolean): boolean {
  return (
    (continuesHeading || /^(?:[\d.]+ )?\p{Lu}/u.test(text)) &&
    /\p{L}{4}/u.test(text) &&
    !/[.;]$|\p{Ll}{3}[.:] \p{Lu}/u.test(text)
  );
}

/** A line in the type that most of the paper, before its references, is set in. */
export function bodyStyle(lines: readonly Line[]): Line | undefined {
  const references = lines.findLastIndex((line) => isReferencesHeading(line.text));
  const styles = groupBy(
    references > 0 ? lines.slice(0, references) : lines,
    (line) => `${line.font} ${line.size.toFixed(1)}`,
  );
  return maxBy(styles.values(), (group) => sumBy(group, (line) => line.text.length))?.[0];
}

/** The largest type on the first page that runs to a few words. A journal's name is shorter, or smaller. */
function titleLines(lines: readonly Line[], body: Line): Line[] {
  const large = lines.filter((line) => line.page === 1 && line.size > body.size + 1 && !isMainHeading(line));
  const groups = [...groupBy(large, (line) => line.size.toFixed(1)).values()];
  const wordy = groups.filter((group) => sumBy(group, (line) => line.text.split(" ").length) > 3);
  return maxBy(wordy.length > 0 ? wordy : groups, (group) => group[0]?.size ?? 0) ?? [];
}

/** Skips the authors and addresses before an abstract, and parts its heading from its first words. */
function fromAbstract(lines: readonly Line[]): readonly Line[] {
  const HEADING = /^(?:Abstract|ABSTRACT|Summary|SUMMARY)(?:$|[.:—]\s*|\s+(?=\p{Lu}))/u;
  const start = lines.findIndex((line) => line.page <= 2 && HEADING.test(line.text));
  const first = lines[start];
  const introduction = lines.findIndex((line) => isMainHeading(line) && standardKind(line.text) === "INTRODUCTION");
  if (!first || (introduction >= 0 && introduction < start)) return lines;
  const rest = first.text.replace(HEADING, "");
  return [{ ...first, text: "Abstract" }, ...(rest ? [{ ...first, text: rest }] : []), ...lines.slice(start + 1)];
}
