import type { SectionKind } from "../paper/paper.js";

/** One line of a paper's text. */
export interface Block {
  readonly role: "title" | "heading" | "paragraph" | "caption";
  /** Empty for the heading of an untitled section. */
  readonly text: string;
  /**
   * For a heading, its depth from 1. For other blocks, the depth of the section that they are in,
   * which closes any deeper one. Formats without nesting leave it out.
   */
  readonly level?: number | undefined;
  /** For a heading, what the source says that the section is. */
  readonly kind?: SectionKind | undefined;
}

/** What a reader found in a file, before it is laid out as one text. */
export interface Draft {
  readonly blocks: readonly Block[];
  readonly doi?: string | null | undefined;
  readonly pmid?: string | null | undefined;
  readonly pmcid?: string | null | undefined;
  /** Any date that has the year in it. */
  readonly date?: string | undefined;
  readonly licence?: string | undefined;
}

/** Puts text on one line, with single spaces. Soft hyphens and other invisible marks go. */
export function oneLine(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
