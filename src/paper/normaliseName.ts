import { createHash } from "node:crypto";
import type { EntityType } from "./annotations.js";
import { singular } from "./singular.js";

const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(
    " ",
  );
const ROMAN = new Map("II III IV".split(" ").map((numeral, index) => [numeral, String(index + 2)]));
const MAX_LENGTH = 200;

/** A text's words without case, accents or punctuation, and with Greek letters spelled out. */
function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .match(/[\p{L}\p{N}]+|\+/gu) ?? []
  ).map((word) => ROMAN.get(word) ?? word);
}

/** Digits that a mark parted stay parted: Nkx2-1 is Nkx2.1, and is not Nkx21. */
function joined(words: readonly string[]): string {
  const spelled = words.map((word) =>
    word.toLowerCase().replace(/[α-ω]/g, (letter) => GREEK[letter.charCodeAt(0) - 0x3b1] ?? letter),
  );
  return spelled
    .map((word, index) => (/^\d/.test(word) && /\d$/.test(spelled[index - 1] ?? "") ? `.${word}` : word))
    .join("");
}

/** What a search and the start of a name are compared as. */
export function searchKey(text: string): string {
  return joined(wordsOf(text)).slice(0, MAX_LENGTH).toWellFormed();
}

/** "type II collagen" and "collagen type II" are "collagen II". */
function withTypeLast(text: string): string {
  return text.replace(/^type[ -]([IVX]+|\d+) (.+)/i, "$2 $1").replace(/ type[ -]([IVX]+|\d+)$/i, " $1");
}

/** The same string for spellings of one name: "IL-6" and "Il6", "TGF-β" and "TGF beta", "mice" and "mouse". */
export function normaliseName(text: string, type: EntityType): string {
  const words = wordsOf(withTypeLast(text)).map((word) => {
    if (/^\p{Lu}{2,}\d*s$/u.test(word)) return word.slice(0, -1);
    // The final s of Kras, Fos and CNS is no plural.
    const isSymbol = type === "GENE" ? word.length < 6 || /\d/.test(word) : /^\p{Lu}{2,5}$/u.test(word);
    return isSymbol ? word : singular(word.toLowerCase());
  });
  const key = joined(words) || text;
  return key.length <= MAX_LENGTH ? key : createHash("sha256").update(key).digest("hex");
}
