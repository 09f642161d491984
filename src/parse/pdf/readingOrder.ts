import { groupBy, maxBy } from "../../paper/collections.js";
import type { Line, Page } from "./extractLines.js";

const MARGIN = 0.12;

/** Drops page numbers, and the headers and footers that recur from page to page. */
export function withoutFurniture(pages: readonly Page[]): Page[] {
  const inMargin = (line: Line, page: Page): boolean => Math.abs(line.y / page.height - 0.5) > 0.5 - MARGIN;
  const keyOf = (line: Line): string => `${Math.round(line.size)} ${line.text.replace(/[\d\s]+/g, "")}`;
  const recurring = groupBy(
    pages.flatMap((page) => page.lines.filter((line) => inMargin(line, page))),
    keyOf,
  );
  const isFurniture = (line: Line): boolean => {
    const count = new Set(
      recurring
        .get(keyOf(line))
        ?.slice(0, 2000)
        .map((twin) => twin.page),
    ).size;
    return /^(?:page )?\d+(?: ?(?:of|\/) ?\d+)?$/i.test(line.text) || count >= Math.max(2, pages.length / 4);
  };
  return pages.map((page) => ({
    ...page,
    lines: page.lines.filter((line) => !inMargin(line, page) || !isFurniture(line)),
  }));
}

/** A page's lines as a person reads them: down the left column, then the right, between full-width parts. */
export function readingOrder({ width, lines }: Page, bodySize: number): Line[] {
  const crosses = (line: Line, x: number): boolean => line.left < x && line.right > x;
  const trials = Array.from({ length: 41 }, (_, step) => width * (0.4 + step / 200));
  // Tables have columns of their own, so only lines in the body's size have a say.
  const prose = lines.filter((line) => Math.abs(line.size - bodySize) < 0.35);
  const gutter =
    maxBy(trials, (x) => -prose.filter((line) => crosses(line, x)).length - Math.abs(x / width - 0.5)) ?? 0;
  const ordered: Line[] = [];
  const right: Line[] = [];
  for (const line of lines.toSorted((a, b) => Math.round(a.y) - Math.round(b.y) || a.left - b.left)) {
    if (line.left >= gutter) right.push(line);
    else {
      if (crosses(line, gutter)) ordered.push(...right.splice(0));
      ordered.push(line);
    }
  }
  return [...ordered, ...right];
}
