import type { WordRange } from "../encode.js";
import { wording } from "../findAbbreviations.js";
import type { Word } from "../segment.js";

const CITATION = /^ et al\b|^(?: (?:and|&) \p{Lu}[\p{L}-]+)?, (?:19|20)\d\d[a-z]?[,;)\]]/u;
const COMPANY = /^,? (?:Technologies|Sciences?|Biosciences|Inc|Ltd)\b/;
const WEB_ADDRESS = /(?:https?:\/\/|www\.)\S*$/;
const CONTEXT_WORDS = 16;

/** Whether a span is a cited author, a supplier or a part of a web address. CRAFT has "Li" only as the liver. */
export function isCredit(words: readonly Word[], { first, last }: WordRange): boolean {
  const own = wording(words, { first, last });
  const after = wording(words, { first, last: Math.min(last + CONTEXT_WORDS, words.length - 1) }).slice(own.length);
  if (/^\p{Lu}\p{Ll}+$/u.test(own) && (CITATION.test(after) || COMPANY.test(after))) return true;
  return WEB_ADDRESS.test(wording(words, { first: Math.max(0, first - CONTEXT_WORDS), last: first }));
}
