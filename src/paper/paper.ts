import type { Span } from "./span.js";

export const SECTION_KINDS = [
  "ABSTRACT",
  "INTRODUCTION",
  "METHODS",
  "RESULTS",
  "DISCUSSION",
  "CAPTION",
  "OTHER",
] as const;
export type SectionKind = (typeof SECTION_KINDS)[number];

export interface Section {
  readonly title: string | null;
  readonly kind: SectionKind;
  /** The index of the section that holds this one. Parents come before their children. */
  readonly parent: number | null;
  /** From its heading to the end of its last subsection. */
  readonly span: Span;
}

export interface PaperIds {
  /** In lower case, as DOIs ignore case. */
  readonly doi: string | null;
  readonly pmid: string | null;
  /** With its `PMC` prefix. */
  readonly pmcid: string | null;
}

export interface Paper extends PaperIds {
  readonly title: string;
  readonly year: number | null;
  /** The licence's address where the source gives one, else its name or wording. */
  readonly licence: string | null;
  readonly abstractOnly: boolean;
  /** The one text that every span refers to. A line is a paragraph or a heading. */
  readonly text: string;
  /** In reading order. Every visible character of the text is in at least one. */
  readonly sections: readonly Section[];
}
