import { at, setOf } from "../../paper/collections.js";
import { indicesOf, type EncodedWord } from "../encode.js";
import { findAbbreviations, isJoined, wording } from "../findAbbreviations.js";
import { singular } from "../../paper/singular.js";
import { headingNameFinder } from "../names/headingName.js";
import type { IdentifiedName } from "../names/identifyNames.js";
import type { Proposal } from "./proposeSpans.js";

export const FORMS = ["pronoun", "definite", "demonstrative", "possessed", "indefinite", "bare"] as const;
export type Form = (typeof FORMS)[number];

/** A proposed mention with what its wording says, from the strictest spelling to the loosest. */
export interface Candidate extends Proposal {
  readonly index: number;
  readonly sentence: number;
  readonly paragraph: number;
  readonly form: Form;
  readonly plural: boolean;
  readonly headWord: number;
  /** The name that it is about. */
  readonly name: IdentifiedName | undefined;
  readonly verbatim: string;
  /** Without case and spaces. */
  readonly exact: string;
  /** Also without its determiner, plurals and hyphens. */
  readonly loose: string;
  /** Also with the paper's abbreviations spelled out. */
  readonly spelled: string;
  /** Its head noun with whatever is hyphenated to it. */
  readonly head: string;
  /** Its content words, singular and spelled out. */
  readonly terms: readonly string[];
  /** Its terms in any order, for "Pax6 expression" and "the expression of Pax6". */
  readonly bag: string;
  /** The words on either side of it. */
  readonly before: string;
  readonly after: string;
  readonly initials: string;
  /** The digits and Greek letters that tell IL-6 from IL-8. */
  readonly numerals: string;
  /** The signs that tell +/− from −/−. */
  readonly signs: string;
}

const PRONOUNS = setOf(`it its itself they them their theirs themselves we us our ours ourselves i my me
  he him his himself she her herself this that these those which who whose whom both each one`);
const PLURALS = setOf("they them their theirs themselves we us our ours ourselves these those both");
const DETERMINERS: [Form, ReadonlySet<string>][] = [
  ["definite", setOf("the both")],
  ["demonstrative", setOf("this that these those such")],
  ["possessed", setOf("its their our his her")],
  ["indefinite", setOf("a an all each some any")],
];
const FUNCTION_TAGS = setOf("DT IN TO CC PRP$ POS WDT");
const POSTMODIFIER_TAGS = setOf("IN TO WDT WP WP$ WRB -LRB- :");

export function describeCandidates(
  words: readonly EncodedWord[],
  proposals: readonly Proposal[],
  names: readonly IdentifiedName[],
): Candidate[] {
  const headingName = headingNameFinder(words, names);
  const lowered = words.map((word) =>
    word.text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[‐-―−]/g, "-"),
  );
  const stems = lowered.map(singular);
  const isTerm = (index: number): boolean => /^[\p{L}\p{N}]/u.test(at(stems, index));
  const longForms = new Map<string, string[]>();
  for (const { short, long } of findAbbreviations(words)) {
    if (short.first === short.last) {
      longForms.set(
        at(stems, short.first),
        indicesOf([long])
          .filter(isTerm)
          .map((index) => at(stems, index)),
      );
    }
  }
  const spell = (index: number): string[] => longForms.get(at(stems, index)) ?? [at(stems, index)];

  return proposals.map(({ first, last, scores, pieces, prior }, index) => {
    const all = indicesOf(pieces);
    const form = formOf(
      all.map((word) => at(lowered, word)),
      at(words, first),
      isJoined(words, first + 1),
    );
    const body = form === "pronoun" || form === "bare" ? all : all.slice(1);
    const exact = all.map((word) => at(lowered, word)).join("");
    const signs = exact.match(/[+-]\/[+-]|\+/g)?.join("") ?? "";
    const named = body.filter(isTerm);
    const content = named.filter((word) => !FUNCTION_TAGS.has(at(words, word).tag));
    const terms = [...new Set(content.flatMap(spell))];
    const headWord = headOf(words, all);
    let headStart = headWord;
    while (headStart > first && isJoined(words, headStart)) headStart -= 1;
    return {
      first,
      last,
      scores,
      pieces,
      prior,
      index,
      sentence: at(words, first).sentence,
      paragraph: at(words, first).paragraph,
      form,
      plural: form === "pronoun" ? PLURALS.has(exact) : /^NNP?S$/.test(at(words, headWord).tag),
      headWord,
      name: headingName(all, headWord),
      verbatim: pieces.map((piece) => wording(words, piece)).join(" "),
      exact,
      loose: named.map((word) => at(stems, word)).join("") + signs || exact,
      spelled: named.flatMap(spell).join("") + signs || exact,
      head: stems.slice(headStart, headWord + 1).join(""),
      terms,
      bag: terms.toSorted().join(" ") + signs || exact,
      before: stems[first - 1] ?? "",
      after: stems[last + 1] ?? "",
      initials: content.map((word) => at(stems, word).charAt(0)).join(""),
      numerals: exact.match(/\d+|\p{Script=Greek}/gu)?.join(" ") ?? "",
      signs,
    };
  });
}

function formOf(lowered: readonly string[], first: EncodedWord, hyphenated: boolean): Form {
  const opener = at(lowered, 0);
  // "US", "IT" and "His" are names as often as not, and the tagger knows which.
  if (lowered.length === 1) return PRONOUNS.has(opener) && !/^(?:NN|LS|SYM)/.test(first.tag) ? "pronoun" : "bare";
  return hyphenated ? "bare" : (DETERMINERS.find(([, set]) => set.has(opener))?.[0] ?? "bare");
}

/** The last word before the first preposition, clause or bracket that follows a noun. */
function headOf(words: readonly EncodedWord[], indices: readonly number[]): number {
  let sawNoun = false;
  const end = indices.findIndex((index, position) => {
    const { tag } = at(words, index);
    const next = position + 1 < indices.length ? at(words, at(indices, position + 1)).tag : "";
    const isParticiple = /^(?:VB[GN]|JJ)$/.test(tag) && /^(?:IN|TO|DT)$/.test(next);
    const isClause = tag === "," && /^(?:W|DT|VB)/.test(next);
    if (sawNoun && (isClause || ((POSTMODIFIER_TAGS.has(tag) || isParticiple) && !isJoined(words, index)))) return true;
    sawNoun ||= tag.startsWith("NN");
    return false;
  });
  return at(indices, (end < 0 ? indices.length : end) - 1);
}
