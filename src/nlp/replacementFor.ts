import type { Name, Spans } from "../paper/annotations.js";
import { setOf } from "../paper/collections.js";

const POSSESSIVES = setOf("its their his her");
/** Nothing reads well in place of these. */
const IRREPLACEABLE = /^(?:which|who|whose|whom|that|those|one|each|both|i|me|my|we|us|ours?|\w+sel(?:f|ves))$/;
const MAX_WORDS = 5;

/** The words that could stand in place of a pronoun or vague phrase, given a mention that names its chain. */
export function replacementFor(text: string, target: Spans, source: Spans, name: Name): string | null {
  const original = text.slice(...target[0]);
  if (target.length > 1 || IRREPLACEABLE.test(original.toLowerCase())) return null;
  const phrase = text.slice(...source[0]);
  // "Pax6 mutant mice" says more than its name does. "A novel gene, Pax6" says too much.
  const keepsPhrase = name.type !== "GENE" && source.length === 1 && phrase.split(" ").length <= MAX_WORDS;
  let words = keepsPhrase
    ? phrase.replace(/^(?:an?|the|this|these|its|their|our) /i, "the ")
    : text.slice(...name.span);
  if (POSSESSIVES.has(original.toLowerCase())) words += /\p{Ll}{3}s$/u.test(words) ? "'" : "'s";
  // A symbol keeps its case wherever it stands.
  if (/^\p{Lu}/u.test(original) && name.type !== "GENE" && /^\p{Ll}+(?:[ '-]|$)/u.test(words)) {
    words = words.charAt(0).toUpperCase() + words.slice(1);
  }
  return original.toLowerCase().endsWith(words.toLowerCase().replace(/^the /, "")) ? null : words;
}
