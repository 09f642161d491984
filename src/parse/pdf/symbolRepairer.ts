import { groupBy } from "../../paper/collections.js";

interface Item {
  readonly str: string;
  readonly fontName: string;
  readonly width: number;
  readonly transform: readonly number[];
}

const OPERATORS: Record<string, string> = {
  "1": "+", "2": "−", "3": "×", "4": "÷", "5": "=", "6": "±", "8": "°", "9": "′", ",": "<", ".": ">", "#": "≤", $: "≥",
}; // prettier-ignore

/**
 * Many journals draw operators from a mathematical font that passes them off as digits, so that
 * "n = 30" is extracted as "n530". Such a font gives itself away: it is used for a character or two
 * at a time, and its digits and stops are far wider than real ones.
 */
export function symbolRepairer(items: readonly Item[]): (item: Item) => string {
  const isTooWide = ({ str, width, transform }: Item): boolean =>
    /^[1-6,.#$]$/.test(str) && width > 0.78 * (transform[0] ?? width);
  const fonts = [...groupBy(items, (item) => item.fontName)]
    .filter(([, used]) => used.every((item) => item.str.length < 3) && used.some(isTooWide))
    .map(([font]) => font);
  return ({ str, fontName }) =>
    fonts.includes(fontName) ? str.replace(/./g, (drawn) => OPERATORS[drawn] ?? drawn) : str;
}
