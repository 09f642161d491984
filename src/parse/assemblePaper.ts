import { at } from "../paper/collections.js";
import { InputError } from "../paper/errors.js";
import { cleanIds } from "../paper/identifier.js";
import { checkLimit, type Limits } from "../paper/limits.js";
import type { Paper, Section, SectionKind } from "../paper/paper.js";
import { shorten, type Span } from "../paper/span.js";
import { oneLine, type Block, type Draft } from "./draft.js";
import { captionLabel, mainSectionKind, standardKind } from "./headings.js";

export interface PlacedBlock extends Block {
  readonly span: Span;
}

/** A draft whose blocks have their places in a fixed text. */
export interface Layout extends Draft {
  readonly text: string;
  readonly blocks: readonly PlacedBlock[];
}

export interface Naming {
  /** Replaces the title that the file has. */
  readonly title?: string | null | undefined;
  /** Stands in for a title when the file has none. It never decides the format. */
  readonly filename?: string | null | undefined;
}

/** Joins a draft's blocks with blank lines, leaving out headings that have nothing under them. */
export function layOut(draft: Draft): Layout {
  const kept: Block[] = [];
  for (const block of draft.blocks.toReversed()) {
    const next = kept.at(-1);
    const [level, nextLevel] = [block.level ?? 1, next?.level ?? Infinity];
    const holdsNext = next !== undefined && (next.role === "heading" ? nextLevel > level : nextLevel >= level);
    if (block.role === "heading" ? holdsNext : block.text !== "") kept.push(block);
  }
  let text = "";
  const blocks = kept.reverse().map((block): PlacedBlock => {
    const start = text.length;
    if (block.text !== "") text += `${block.text}\n\n`;
    return { ...block, span: [start, start + block.text.length] };
  });
  return { ...draft, blocks, text: text.trimEnd() };
}

export function assemblePaper(layout: Layout, naming: Naming, limits: Limits): Paper {
  const { text, blocks } = layout;
  checkLimit(limits, "textCharacters", text.length);
  if (!/[\p{L}\p{N}]/u.test(text)) {
    throw new InputError("EMPTY_TEXT", "The paper has no text. Send one with a title, an abstract or a body.");
  }
  const sections = sectionsOf(blocks);
  const ownTitle = blocks.find((block) => block.role === "title")?.text;
  const title = [naming.title, ownTitle, naming.filename].map((name) => oneLine(name ?? "")).find(Boolean);
  const body = sections.slice(ownTitle === undefined ? 0 : 1);
  return {
    title: title ? shorten(title, 1000) : shorten(oneLine(text.trimStart().slice(0, 200)), 80),
    ...cleanIds(layout),
    year: Number(/\b(?:1[6-9]|20)\d\d\b/.exec(layout.date ?? "")?.[0]) || null,
    licence: licenceOf(layout.licence ?? ""),
    abstractOnly: body.every((section) => section.kind === "ABSTRACT"),
    text,
    sections,
  };
}

function licenceOf(statement: string): string | null {
  const address = /https?:\/\/(?:www\.)?creativecommons\.org\/[\w/.-]*[\w/]/.exec(statement)?.[0];
  return address ?? (shorten(oneLine(statement), 500) || null);
}

function sectionsOf(blocks: readonly PlacedBlock[]): Section[] {
  const sections: (Omit<Section, "span"> & { span: [number, number] })[] = [];
  let open: { index: number; level: number }[] = [];
  const innermost = (): Section | undefined => sections[open.at(-1)?.index ?? -1];
  const add = (title: string | undefined, kind: SectionKind, [start, end]: Span): number =>
    sections.push({
      title: title ? shorten(title, 1000) : null,
      kind,
      parent: open.at(-1)?.index ?? null,
      span: [start, end],
    }) - 1;

  for (const { role, text, level, kind, span } of blocks) {
    const deepest = role === "heading" ? (level ?? 1) - 1 : (level ?? Infinity);
    // Level Infinity marks the section made for loose paragraphs, which any heading closes.
    open = open.filter((section) => section.level <= deepest || (section.level === Infinity && role !== "heading"));
    if (role === "title") add("Title", "OTHER", span);
    else if (role === "caption") add(captionLabel(text), "CAPTION", span);
    else if (role === "heading") {
      const outer = innermost()?.kind;
      const own = kind ?? (outer ? standardKind(text) : mainSectionKind(text));
      open.push({ index: add(text, outer && outer !== "OTHER" ? outer : (own ?? "OTHER"), span), level: level ?? 1 });
    } else if (open.length === 0) open.push({ index: add(undefined, "OTHER", span), level: Infinity });
    for (const { index } of open) at(sections, index).span[1] = span[1];
  }
  return sections;
}
