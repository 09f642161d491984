import { setOf } from "../paper/collections.js";
import { trimSpan, type Span } from "../paper/span.js";

/** Abbreviations that always lead into more of the same sentence. */
const LEADING = setOf(`e.g eg i.e ie cf vs viz fig figs eq eqs eqn eqns ref refs dr drs prof profs
  mr mrs subsp ssp var cv pv approx suppl supp incl syn`);

/** Abbreviations before a number, but ordinary words or names before anything else. */
const BEFORE_NUMBER = setOf(`no nos ca cat tab vol pp p ch chr sect sec acc art exp ver v lot
  jan feb mar apr jun jul aug sep sept oct nov dec`);

/** Abbreviations that can also close a sentence. */
const AMBIGUOUS = setOf(`al etc inc ltd co corp sp spp st jr sr dept univ inst natl ph.d resp mol
  biol chem sci proc acad med int wt conc temp max gen nov str`);

/** Words that open sentences and are seldom names: they settle what an abbreviation leaves open. */
const OPENERS = setOf(`A About According Accordingly Additionally After All Also Although Among An
  Animals Another As At Based Because Before Both Briefly But By Cells Consequently Consistent Data
  Despite During Each Error Figure Finally First Following For From Further Furthermore Given Hence
  Here However If Importantly In Indeed Instead Interestingly It Its Many Mice More Moreover Most
  Nevertheless Next No Notably Note Of On Once One Only Other Our Overall Results Samples Scale Second
  Several Similar Similarly Since Some Statistical Such Surprisingly Taken That The Their Then There
  Therefore These They This Those Three Thus To Together Two Under Using Values We What When Where
  Whereas Whether While With`);

/** Words after which a capital and a full stop are a person's initial, not "vitamin D." */
const BEFORE_INITIAL = /(?:^|[,;(.]|\b(?:by|from|and|to|of|with|thanks?|acknowledge|\p{Lu}\p{Ll}+))\s*$/u;

/** A stop, the quotes, brackets and superscript citations that cling to it, and the space after. */
const STOP = /[.!?]["'”’)\]]{0,3}(?:\[[\d,–-]{1,40}\]|(?<=\p{Ll}{3}\.|[)\]]\.)\d{1,3}(?:[,–-]\d{1,3}){0,9})?(?=\s)/gu;

/** No decision looks further than this, which keeps splitting linear in time. */
const CONTEXT = 40;
const LONGEST_ASIDE = 200;

/**
 * Splits scientific prose into sentences that never overlap and leave out only white space.
 * A line break always ends one: readers have already joined hard-wrapped lines.
 */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  for (const { 0: line, index: offset } of text.matchAll(/[^\n]+/g)) {
    let start = 0;
    const close = (end: number): void => {
      const span = trimSpan(text, [offset + start, offset + end]);
      if (span[0] < span[1]) sentences.push(span);
      start = end;
    };
    for (const stop of line.matchAll(STOP)) {
      const end = stop.index + stop[0].length;
      const before = line.slice(Math.max(start, stop.index - CONTEXT), stop.index);
      const after = line.slice(end, end + CONTEXT).trimStart();
      if (endsSentence(before, stop[0], after) && !insideAside(line, start, end)) close(end);
    }
    close(line.length);
  }
  return sentences;
}

function endsSentence(before: string, stop: string, after: string): boolean {
  const next = /^["'“‘([]*([^\s,;:]*)/u.exec(after)?.[1] ?? "";
  if (next === "" || /^[.)\]=]/.test(next)) return false;
  const plainLowerCase = /^[a-z]+[.)]*$/.test(next) && !/^\([a-z]+\)/.test(after);
  if (!stop.startsWith(".")) return !plainLowerCase;
  if (/^\s*(?:\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[IVX]+)$/.test(before)) return false; // a list marker

  const word = /[\p{L}\p{N}.°]*$/u.exec(before)?.[0] ?? "";
  const lowered = word.toLowerCase();
  if (stop.length === 1 || lowered === "al") {
    const isAcronym = /^[A-Z]{2,3}$/.test(word) && word !== "FIG";
    if (LEADING.has(lowered) && !isAcronym) return false;
    if (BEFORE_NUMBER.has(lowered) && /^#?[A-Z]{0,3}-?\d/.test(next) && !isAcronym) return false;
    const isInitial = /^\p{Lu}$/u.test(word) && BEFORE_INITIAL.test(before.slice(0, -1));
    const isDotted = /^(?:\p{L}\.)+\p{L}$/u.test(word);
    if ((AMBIGUOUS.has(lowered) && !isAcronym) || isInitial || isDotted) {
      return OPENERS.has(next) || /^\([A-Z]\) /.test(after);
    }
    if (/^\p{Lu}$/u.test(word) && /^[a-z]{3}/.test(next)) return false; // a genus
  }
  // Gene names open sentences in lower case, so only a short word before one counts as cut short.
  return !plainLowerCase || (stop.length === 1 && (word.length > 5 || /[)\]]$/.test(before)));
}

/** Whether a position is inside brackets that opened within the sentence and close soon. */
function insideAside(line: string, sentenceStart: number, position: number): boolean {
  const before = line.slice(Math.max(sentenceStart, position - LONGEST_ASIDE), position);
  const opened = before.lastIndexOf("(");
  if (opened <= before.lastIndexOf(")") || before.slice(0, opened).trim() === "") return false;
  return /^[^(]*\)/.test(line.slice(position, position + LONGEST_ASIDE));
}
