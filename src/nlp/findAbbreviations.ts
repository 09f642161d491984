import { at } from "../paper/collections.js";
import type { WordRange } from "./encode.js";
import type { Word } from "./segment.js";

export interface Abbreviation {
  readonly short: WordRange;
  readonly long: WordRange;
}

const MAX_SHORT_WORDS = 5;

/** The words of a range as the text has them, less repeated spaces. */
export function wording(words: readonly Word[], { first, last }: WordRange): string {
  let text = at(words, first).text;
  for (let index = first + 1; index <= last; index++) {
    text += (isJoined(words, index) ? "" : " ") + at(words, index).text;
  }
  return text;
}

/** Whether a word follows the one before with no space between. */
export function isJoined(words: readonly Word[], index: number): boolean {
  return index > 0 && words[index - 1]?.end === words[index]?.start;
}

/** Finds each "long form (LF)" whose letters line up, in the manner of Schwartz and Hearst 2003. */
export function findAbbreviations(words: readonly Word[]): Abbreviation[] {
  const found: Abbreviation[] = [];
  words.forEach((word, open) => {
    if (word.text !== "(" || isJoined(words, open)) return;
    const length = words.slice(open + 1, open + 2 + MAX_SHORT_WORDS).findIndex(({ text }) => /^[),;]$/.test(text));
    if (length < 1) return;
    const short = { first: open + 1, last: open + length };
    const form = wording(words, short);
    if (!/^[\p{L}\p{N}][\p{L}\p{N}/-]{1,9}$/u.test(form) || !/\p{Lu}|^\p{Ll}{2,4}\d?$/u.test(form)) return;
    const first = startOfLongForm(words, open, form.toLowerCase().replace(/[/-]/g, ""));
    if (first === undefined) return;
    const long = { first, last: open - 1 };
    const spelled = wording(words, long);
    if (spelled.length > form.length + 2 && !spelled.split(" ").includes(form)) found.push({ short, long });
  });
  return found;
}

/** Matches the letters from the right. The first of them has to open a word. */
function startOfLongForm(words: readonly Word[], open: number, letters: string): number | undefined {
  let left = letters.length;
  for (let index = open - 1; index >= Math.max(0, open - letters.length - 6); index--) {
    const word = at(words, index);
    if (word.sentence !== at(words, open).sentence || /^[()[\];:]$/.test(word.text)) return undefined;
    const text = word.text.toLowerCase();
    for (let position = text.length - 1; position >= 0; position--) {
      if (text[position] === letters[left - 1] && (left > 1 || position === 0)) left -= 1;
    }
    if (left === 0) return index;
  }
  return undefined;
}
