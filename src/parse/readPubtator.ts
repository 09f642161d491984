import { groupBy } from "../paper/collections.js";
import { oneLine, type Block, type Draft } from "./draft.js";

export const looksLikePubtator = (text: string): boolean => /^\s*\d+\|t\|/.test(text);

/** Reads PubTator's line format, `PMID|t|title` and `PMID|a|abstract`. Its annotations are ignored. */
export function readPubtator(source: string): Draft[] {
  return [...groupBy(source.matchAll(/^(\d+)\|([ta])\|(.*)/gm), (line) => line[1])].map(([pmid, lines]) => ({
    pmid,
    blocks: lines.flatMap(([, , part, text = ""]): Block[] =>
      part === "t"
        ? [{ role: "title", text: oneLine(text) }]
        : [
            { role: "heading", text: "", level: 1, kind: "ABSTRACT" },
            { role: "paragraph", text: oneLine(text) },
          ],
    ),
  }));
}
