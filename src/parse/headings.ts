import type { SectionKind } from "../paper/paper.js";
import type { Block } from "./draft.js";

/** Whole titles that mark a main section in any format. */
const STANDARD: [SectionKind, RegExp][] = [
  ["ABSTRACT", /^(?:abstract|author summary|author abstract)$/],
  ["INTRODUCTION", /^(?:introduction|background|intro)(?: and \w+)?$/],
  [
    "METHODS",
    /^(?:(?:materials?|patients|subjects) (?:and )?methods?|(?:online |star ?)?methods?(?: and materials)?|methods design|methodology|experimental(?: procedures?| section)?)$/,
  ],
  ["RESULTS", /^(?:results?|findings)(?: (?:and )?discussion)?$/],
  ["DISCUSSION", /^(?:(?:general )?discussion|conclusions?|concluding remarks)(?: and \w+(?: \w+)?)?$/],
  [
    "OTHER",
    /^(?:acknowledge?ments?|funding|abbreviations|competing interests?|conflicts? of interests?|authors? contributions?|data availability|supporting information|supplementary \w+|additional (?:files?|information)|appendix|figures and tables|figure legends)$/,
  ],
];

/** Words that give away a section that is already known to be a main one. */
const TELLING: [SectionKind, RegExp][] = [
  ["INTRODUCTION", /\b(?:introduction|background)\b/],
  ["METHODS", /\b(?:methods?|methodology|procedures)\b/],
  ["RESULTS", /\bresults\b/],
  ["DISCUSSION", /\b(?:discussion|conclusions?)\b/],
];

const NUMBERING = /^(\d{1,2}(?:\.\d{1,2})*)\.?\s+|^[IVX]{1,4}\.\s+/;
const CAPTION =
  /^((?:Supplementary |Extended Data )?(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE) ?S?\d+)(?:$|[.:\n]| [|–—-]| (?=\p{Lu}[\p{L}\d-]))/u;

function plain(title: string): string {
  return title
    .slice(0, 200)
    .replace(NUMBERING, "")
    .toLowerCase()
    .replace("&", "and")
    .replace(/['’]/g, "")
    .replace(/[^a-z]+/g, " ")
    .trim();
}

export function standardKind(title: string): SectionKind | undefined {
  const words = plain(title);
  return STANDARD.find(([, pattern]) => pattern.test(words))?.[0];
}

export function mainSectionKind(title: string): SectionKind | undefined {
  const words = plain(title);
  return standardKind(title) ?? TELLING.find(([, pattern]) => pattern.test(words))?.[0];
}

export function isReferencesHeading(title: string): boolean {
  return /^(?:references?(?: cited| and notes| list)?|bibliography|(?:literature|works) cited)$/.test(plain(title));
}

/** "Figure 2" for a text that opens as that figure's caption does. */
export function captionLabel(text: string): string | undefined {
  return CAPTION.exec(text.slice(0, 60))?.[1];
}

/** Gives a level to each heading of a format that has no nesting, from its number or its title. */
export function nestHeadings<T extends Block>(blocks: readonly T[]): T[] {
  let main: SectionKind | undefined;
  let abstractParts = new Set<string>();
  return blocks.map((block, index) => {
    if (block.role !== "heading") return block;
    const kind = block.kind ?? standardKind(block.text) ?? (isReferencesHeading(block.text) ? "OTHER" : undefined);
    // A structured abstract has its own "Background" and "Results", until the paper starts over.
    const opensParts = blocks[index - 1]?.role === "heading" && abstractParts.size === 0;
    const goesOn = abstractParts.size > 0 && kind !== "INTRODUCTION" && !abstractParts.has(plain(block.text));
    if (main === "ABSTRACT" && kind !== "ABSTRACT" && (opensParts || goesOn)) {
      abstractParts.add(plain(block.text));
      return { ...block, level: 2 };
    }
    const depth = NUMBERING.exec(block.text)?.[1]?.split(".").length;
    const isMain = kind !== undefined || depth === 1 || main === undefined || main === "ABSTRACT";
    if (isMain && (depth ?? 1) === 1) [main, abstractParts] = [kind ?? (depth ? "OTHER" : undefined), new Set()];
    return { ...block, level: depth ?? (isMain ? 1 : 2) };
  });
}

/** Leaves out each list of references, up to the next heading that is not part of it. */
export function withoutReferences(blocks: readonly Block[]): Block[] {
  let references: Block | undefined;
  return blocks.filter((block) => {
    if (block.role === "heading" && (block.level ?? 1) <= (references?.level ?? Infinity)) {
      references = isReferencesHeading(block.text) ? block : undefined;
    }
    return !references || block.role === "caption";
  });
}
