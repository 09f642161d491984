import { InputError } from "../paper/errors.js";
import { DEFAULT_LIMITS, checkLimit, type Limits } from "../paper/limits.js";
import type { Paper } from "../paper/paper.js";
import { assemblePaper, layOut, type Layout, type Naming } from "./assemblePaper.js";
import { openFile } from "./openFile.js";
import { readBiocJson } from "./readBioc.js";
import { looksLikeMarkdown, readMarkdown } from "./readMarkdown.js";
import { readPlainText } from "./readPlainText.js";
import { looksLikePubtator, readPubtator } from "./readPubtator.js";

export interface ReadOptions extends Naming {
  readonly limits?: Limits | undefined;
}

const XML = /^\s*<(?:\?|!|[A-Za-z_][\w:.-]*[\s/>])/;
const JSON_DATA = /^\s*(?:\[\s*)?\{\s*["}]|^\s*\[\s*\]\s*$/;
const UNREADABLE: [RegExp, string][] = [
  [
    /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)/i,
    "The file is a web page. Send the paper's PMCID or DOI, or its XML or PDF.",
  ],
  [/^(?:\s|%.*\n)*\\documentclass/, "The file is LaTeX source. Send the PDF made from it."],
  [/^\s*%PDF-/, "The text is a PDF, whose bytes do not survive as text. Send it as base64."],
];

/**
 * Reads the papers in a file, telling its format from its content. A file that cannot be read at all
 * throws an `InputError`. In a file of several papers, one that cannot be read is an error in its place.
 */
export async function readPapers(
  input: Uint8Array | string,
  options: ReadOptions = {},
): Promise<(Paper | InputError)[]> {
  const { limits = DEFAULT_LIMITS } = options;
  const layouts = await layoutsOf(await openFile(input, limits), limits);
  const [only] = layouts;
  if (!only) throw new InputError("EMPTY_TEXT", "The file is a collection with no paper in it.");
  if (layouts.length === 1) return [assemblePaper(only, options, limits)];
  return layouts.map((layout, index) => {
    try {
      return assemblePaper(layout, {}, limits);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return new InputError(error.code, `Paper ${index + 1} of ${layouts.length}: ${error.message}`);
    }
  });
}

/** Markup can be long and slow to read while each paper in it is short. Other text is one paper. */
export function isCollectionFormat(text: string): boolean {
  const head = text.slice(0, 4000);
  return XML.test(head) || JSON_DATA.test(head) || looksLikePubtator(head);
}

async function layoutsOf(content: Uint8Array | string, limits: Limits): Promise<Layout[]> {
  if (typeof content !== "string") {
    const { readPdf } = await import("./readPdf.js"); // pdf.js is slow to load
    return [layOut(await readPdf(content, limits))];
  }
  const head = content.slice(0, 4000);
  const refusal = UNREADABLE.find(([signature]) => signature.test(head));
  if (refusal) throw new InputError("UNKNOWN_FORMAT", refusal[1]);
  if (XML.test(head)) return (await import("./readXml.js")).readXml(content, limits).map(layOut);
  if (JSON_DATA.test(head)) return readBiocJson(content).map(layOut);
  if (looksLikePubtator(head)) return readPubtator(content).map(layOut);
  checkLimit(limits, "textCharacters", content.length);
  // Pasted text has no-break spaces, and Markdown's marks need plain ones after them.
  const spaced = content.replaceAll("\u00a0", " ");
  return [looksLikeMarkdown(spaced) ? layOut(await readMarkdown(spaced)) : readPlainText(content)];
}
