import { maxBy } from "../paper/collections.js";
import { InputError } from "../paper/errors.js";
import type { Limits } from "../paper/limits.js";
import type { Block, Draft } from "./draft.js";
import { nestHeadings, withoutReferences } from "./headings.js";
import { bodyStyle, classifyLines } from "./pdf/classifyLines.js";
import { extractLines, type Page } from "./pdf/extractLines.js";
import { gatherBlocks } from "./pdf/gatherBlocks.js";
import { readingOrder, withoutFurniture } from "./pdf/readingOrder.js";

const DOI = /\bdoi(?:\.org\/|:? ?)(10\.\d{4,9}\/[^\s]*[^\s.,;)])/i;
const YEAR = /(?:©|\bpublished(?: online)?:?|\bcopyright:?)[^\n]{0,40}?\b((?:19|20)\d\d)\b/i;

/** Reads a PDF that has a text layer, set in one or two columns. */
export async function readPdf(bytes: Uint8Array, limits: Limits): Promise<Draft> {
  const { pages, properties } = await extractLines(bytes, limits);
  const content = withoutFurniture(pages);
  checkTextLayer(content);
  const body = bodyStyle(content.flatMap((page) => page.lines));
  const lines = body
    ? classifyLines(
        content.flatMap((page) => readingOrder(page, body.size)),
        body,
      )
    : [];
  const blocks = withoutReferences(nestHeadings(gatherBlocks(lines))).filter(
    (block) => !/^Key ?words\b/i.test(block.text),
  );
  const [front = "", ...rest] = pages.map((page) => page.lines.map((line) => line.text).join("\n"));
  return {
    blocks,
    doi:
      DOI.exec(properties)?.[1] ??
      printedDoi(front, blocks) ??
      /^doi:(\S+)\nCite this article/m.exec(rest.join("\n"))?.[1],
    date: YEAR.exec(front)?.[1],
    licence: /https?:\/\/creativecommons\.org\/(?:licenses|publicdomain)\/[\w-]+\/\d\.\d/.exec(
      front.replace(/\s/g, ""),
    )?.[0],
  };
}

/**
 * A wrong DOI would replace another paper, so one counts only if the first page prints no other,
 * and prints it outside the prose and before any list of references.
 */
function printedDoi(front: string, blocks: readonly Block[]): string | undefined {
  const doisIn = (text: string): string[] =>
    [...text.matchAll(new RegExp(DOI, "gi"))].flatMap((match) => match[1] ?? []);
  const cited = blocks.flatMap((block) => doisIn(block.text));
  const printed = doisIn(front.split(/^(?:references|bibliography)$/im)[0] ?? "").filter((doi) => !cited.includes(doi));
  const longest = maxBy(printed, (doi) => doi.length); // the others may be the same one, wrapped
  return printed.every((doi) => longest?.startsWith(doi)) ? longest : undefined;
}

function checkTextLayer(pages: readonly Page[]): void {
  const text = pages.flatMap((page) => page.lines.map((line) => line.text)).join("");
  if (pages.filter((page) => page.lines.length > 0).length <= pages.length / 4) {
    throw new InputError(
      "SCANNED_PDF",
      "The PDF is a scan: its pages have no text layer. Run OCR on it, with ocrmypdf for one, and send the result.",
    );
  }
  if (text.replace(/[^\p{Cc}\p{Co}\ufffd]/gu, "").length > text.length / 10) {
    throw new InputError(
      "SCANNED_PDF",
      "The PDF's fonts do not say which characters they draw. Run OCR on it (ocrmypdf --force-ocr) and send the result.",
    );
  }
}
