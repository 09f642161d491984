import { unescape as unescapeUrl } from "node:querystring";
import { InputError } from "./errors.js";
import type { PaperIds } from "./paper.js";

export interface Identifier {
  readonly kind: keyof PaperIds;
  readonly value: string;
}

/** Longer than any real one, and short enough for a database index. */
const MAX_LENGTH = 300;

const SPELLINGS: [keyof PaperIds, RegExp][] = [
  ["pmcid", /^(?:pmcid:? ?)?pmc:? ?(\d{1,9})(?:\.\d+)?$/],
  ["pmcid", /^pmcid:? ?(\d{1,9})$/],
  ["pmid", /^(?:(?:pmid|pubmed):? ?)?(\d{1,9})$/],
  ["doi", /^(?:doi:? ?)?(10\.\d{4,9}\/\S+)$/],
];

/** Only the identifier is taken from an address. Its host is never called. */
const ADDRESSES: [keyof PaperIds, RegExp][] = [
  ["pmcid", /^[\w.]*(?:ncbi\.nlm\.nih\.gov|europepmc\.org)\/(?:[\w/]*\/)?pmc\/?(\d{1,9})(?:[/.]|$)/],
  [
    "pmid",
    /^(?:pubmed\.ncbi\.nlm\.nih\.gov|[\w.]*ncbi\.nlm\.nih\.gov\/pubmed|[\w.]*europepmc\.org\/\w+\/med)\/(\d{1,9})\/?$/,
  ],
  ["doi", /^(?:dx\.|www\.)?doi\.org\/(10\.\d{4,9}\/\S+)$/],
  [
    "doi",
    /^[\w-]+(?:\.[\w-]+)+\/(?:[\w/]*\/)?(?:doi(?:\/(?:abs|full|e?pdf))?|articles?)\/(10\.\d{4,9}\/\S+?)(?:\/full|\/)?$/,
  ],
];

/** Reads a PMCID, PMID or DOI as people type and paste them. Anything else gives null. */
export function matchIdentifier(input: string): Identifier | null {
  const typed = input
    .trim()
    .toLowerCase()
    .replace(/[.,;]$/, "");
  if (typed.length > MAX_LENGTH) return null;
  const address = unescapeUrl(
    typed
      .replace(/^(?:doi:? ?)?https?:\/\//, "")
      .replace("/article?id=", "/article/")
      .replace(/[?#&].*/, ""),
  );
  for (const [patterns, text] of [
    [SPELLINGS, typed],
    [ADDRESSES, address],
  ] as const) {
    for (const [kind, pattern] of patterns) {
      const value = pattern.exec(text)?.[1];
      if (value) return { kind, value: kind === "doi" ? value : `${kind === "pmcid" ? "PMC" : ""}${Number(value)}` };
    }
  }
  return null;
}

export function parseIdentifier(input: string): Identifier {
  const identifier = matchIdentifier(input);
  if (identifier) return identifier;
  throw new InputError(
    "INVALID_IDENTIFIER",
    `${JSON.stringify(input.slice(0, 80))} is not a PMCID (PMC2231364), a PMID (17963531) or a DOI (10.1186/bcr3151).`,
  );
}

/** The ids as a file states them, in their one spelling. A malformed one counts as absent. */
export function cleanIds(stated: Partial<Record<keyof PaperIds, string | null | undefined>>): PaperIds {
  const clean = (kind: keyof PaperIds): string | null => {
    const identifier = matchIdentifier(`${kind}:${stated[kind]?.trim().replace(/^doi:/i, "") ?? ""}`);
    return identifier?.kind === kind ? identifier.value : null;
  };
  return { doi: clean("doi"), pmid: clean("pmid"), pmcid: clean("pmcid") };
}
