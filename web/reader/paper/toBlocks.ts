import type { Span } from "../api/types.js";
import type { Mention } from "./linkMentions.js";
import type { Paper, Section, Substitution } from "./queries.js";

/** One line of a paper's text, with what falls in it. */
export interface Block extends Span {
  readonly role: "title" | "heading" | "subheading" | "caption" | "paragraph";
  /** Set where an abstract starts that has no heading in the text. */
  readonly label: string | undefined;
  readonly mentions: readonly Mention[];
  readonly substitutions: readonly Substitution[];
}

export function toBlocks(paper: Paper, mentions: readonly Mention[]): Block[] {
  const sectionsIn = walker(paper.sections, (section) => ({ start: section.start, end: section.start + 1 }));
  const mentionsIn = walker(mentions, (mention) => mention);
  const substitutionsIn = walker(paper.resolvedText.substitutions, ({ span }) => span);

  return [...paper.text.matchAll(/\S[^\n]*/g)].map(({ 0: line, index: start }, index) => {
    const span = { start, end: start + line.length };
    const opened = sectionsIn(span);
    const wording = line.replace(/\s+/g, " ").trim();
    const isBareAbstract = opened.some(({ kind, title, parent }) => kind === "ABSTRACT" && !title && !parent);
    return {
      ...span,
      role: index === 0 && wording === paper.title ? "title" : roleOf(wording, opened.at(-1)),
      label: isBareAbstract ? "Abstract" : undefined,
      mentions: mentionsIn(span),
      substitutions: substitutionsIn(span),
    };
  });
}

function roleOf(wording: string, opened: Section | undefined): Block["role"] {
  if (opened?.kind === "CAPTION") return "caption";
  if (opened?.title !== wording) return "paragraph";
  return opened.parent ? "subheading" : "heading";
}

/** Gives the items that overlap each of a series of ranges, in one pass. Both must be in reading order. */
function walker<T>(items: readonly T[], spanOf: (item: T) => Span): (range: Span) => T[] {
  let next = 0;
  let open: T[] = [];
  return ({ start, end }) => {
    for (let item = items[next]; item && spanOf(item).start < end; item = items[++next]) open.push(item);
    open = open.filter((item) => spanOf(item).end > start);
    return [...open];
  };
}
