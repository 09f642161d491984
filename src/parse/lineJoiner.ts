import { readFileSync } from "node:fs";
import wordListPath from "word-list";

let english: ReadonlySet<string> | undefined;

function isEnglish(word: string): boolean {
  english ??= new Set(readFileSync(wordListPath, "utf8").split("\n"));
  return english.has(word);
}

/** The letters on each side of a hyphen that ends a line. */
function halves(line: string, next: string): [string, string] | undefined {
  const left = /(?<![\p{L}\p{N}])(\p{L}*\p{Ll})[-‐]$/u.exec(line.slice(-40))?.[1];
  const right = /^\p{Ll}+/u.exec(next)?.[0];
  return left && right && left.length > 1 ? [left.toLowerCase(), right] : undefined;
}

/**
 * Returns a function that makes one paragraph of wrapped lines. A hyphen at a line's end is either
 * the word's own ("wild-type") or the typesetter's ("phos-phorylation"). The rest of the document,
 * given as `lines`, and a list of English words tell which.
 */
export function lineJoiner(lines: readonly string[]): (paragraph: readonly string[]) => string {
  const written = new Set<string>();
  lines.forEach((line, index) => {
    const words = line.toLowerCase().match(/\p{L}+(?:[-‐]\p{L}+)*/gu) ?? [];
    for (const word of words.slice(/[-‐]$/.test(lines[index - 1] ?? "") ? 1 : 0, /[-‐]$/.test(line) ? -1 : undefined)) {
      word.split(/[-‐]/).forEach((part, place, parts) => written.add(part).add(`${parts[place - 1] ?? ""}-${part}`));
    }
  });
  const isWord = (word: string): boolean => written.has(word) || isEnglish(word);
  // An editor that wraps only at spaces and real hyphens never leaves half a word.
  const breaks = lines.map((line, index) => halves(line, lines[index + 1] ?? "")).filter((pair) => pair !== undefined);
  const halved = breaks.filter(([left, right]) => isWord(left + right) && !isWord(right));
  const splitsWords = halved.length > breaks.length / 10;

  const isTypesetters = ([left, right]: [string, string]): boolean => {
    if (!splitsWords || written.has(`${left}-${right}`)) return false;
    return isWord(left + right) || !isWord(right) || (!isWord(left) && right.length < 5);
  };
  const continued = (line: string, next: string): string => {
    if (line.endsWith("\u00ad")) return line.slice(0, -1);
    const pair = halves(line, next);
    if (pair && isTypesetters(pair)) return line.slice(0, -1);
    const isSuspended = /^(?:and|or|to)\s/.test(next);
    return /\S[-‐–—]$/.test(line.slice(-2)) && !isSuspended ? line : `${line} `;
  };
  return (paragraph) =>
    paragraph
      .map((line, index) => {
        const next = paragraph[index + 1];
        return next === undefined ? line : continued(line, next);
      })
      .join("");
}
