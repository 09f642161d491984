import { fileURLToPath } from "node:url";
import { getDocument, Util, VerbosityLevel, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { at, groupBy, maxBy, sumBy } from "../../paper/collections.js";
import { InputError, messageOf } from "../../paper/errors.js";
import { checkLimit, type Limits } from "../../paper/limits.js";
import { symbolRepairer } from "./symbolRepairer.js";

/** Text on one baseline with no wide gap in it. `y` grows down the page. */
export interface Line {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  /** The size and font of most of its characters. */
  readonly size: number;
  readonly font: string;
  readonly page: number;
}

export interface Page {
  readonly width: number;
  readonly height: number;
  readonly lines: readonly Line[];
}

const asset = (folder: string): string =>
  `${fileURLToPath(new URL(folder, import.meta.resolve("pdfjs-dist/package.json")))}/`;

/** The lines of each page, and the document's own properties as one string. */
export async function extractLines(bytes: Uint8Array, limits: Limits): Promise<{ pages: Page[]; properties: string }> {
  const loading = getDocument({
    data: new Uint8Array(bytes), // pdf.js takes the buffer for itself
    verbosity: VerbosityLevel.ERRORS,
    isEvalSupported: false,
    stopAtErrors: true,
    cMapUrl: asset("cmaps"),
    standardFontDataUrl: asset("standard_fonts"),
  });
  try {
    const document = await loading.promise;
    checkLimit(limits, "pdfPages", document.numPages);
    const pages: Page[] = [];
    let characters = 0;
    for (let number = 1; number <= document.numPages; number++) {
      const page = await readPage(await document.getPage(number));
      checkLimit(limits, "textCharacters", (characters += sumBy(page.lines, (line) => line.text.length)));
      pages.push(page);
    }
    return {
      pages,
      properties: Object.values((await document.getMetadata()).info)
        .filter((value) => typeof value === "string")
        .join("\n"),
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof Error && error.name === "PasswordException") {
      throw new InputError(
        "ENCRYPTED_PDF",
        "The PDF is encrypted. Open it with its password and save a copy without one.",
      );
    }
    throw new InputError("MALFORMED_PDF", `The PDF is broken or cut short (${messageOf(error)}). Download it again.`);
  } finally {
    await loading.destroy();
  }
}

async function readPage(page: PDFPageProxy): Promise<Page> {
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const rows: Line[][] = [];
  const items = (await page.getTextContent()).items.flatMap((item) => ("str" in item && item.str.trim() ? [item] : []));
  const repair = symbolRepairer(items);
  for (const item of items) {
    const [across = 0, tilt = 0, , size = 0, left = 0, y = 0] = Util.transform(transform, item.transform) as number[];
    if (across <= 0 || Math.abs(tilt) > across / 10) continue; // watermarks, axis labels and turned tables
    const piece = {
      text: repair(item),
      left,
      right: left + item.width,
      y,
      size: Math.abs(size),
      font: item.fontName,
      page: page.pageNumber,
    };
    const row = rows.at(-1);
    if (row && continues(row, piece, width / 2)) row.push(piece);
    else rows.push([piece]);
  }
  page.cleanup();
  return { width, height, lines: rows.map(lineOf) };
}

function continues(row: readonly Line[], piece: Line, middle: number): boolean {
  const [first = piece, last = piece] = [row[0], row.at(-1)];
  const size = Math.max(first.size, last.size, piece.size);
  const overGutter = last.right < middle + size && piece.left > middle - size;
  const gap = (piece.left - last.right) / size;
  return Math.abs(piece.y - first.y) < 0.65 * size && gap > -1.5 && gap < (overGutter ? 0.9 : 1.5);
}

/** Typesetters draw some accents as characters of their own, just before or after the letter. */
const ACCENTS: Record<string, string> = { "´": "\u0301", "¨": "\u0308", "˜": "\u0303", ˆ: "\u0302", "¸": "\u0327" };

function lineOf(pieces: readonly Line[]): Line {
  const styles = groupBy(pieces, (piece) => `${piece.font} ${piece.size.toFixed(1)}`).values();
  const main = at(maxBy(styles, (group) => sumBy(group, (piece) => piece.text.length)) ?? pieces, 0);
  const text = pieces
    .map((piece, index) => {
      const previous = pieces[index - 1];
      const isRaised = piece.size < 0.85 * main.size && piece.y < main.y - 0.2 * main.size;
      const cites =
        isRaised &&
        /^\d{1,3}(?:[,–-] ?\d{1,3})*$/.test(piece.text) &&
        /(?:\p{Ll}{4}|[.,;])$/u.test(previous?.text ?? "");
      if (cites) return `[${piece.text.replaceAll(" ", "")}]`;
      return (previous && piece.left - previous.right > 0.13 * main.size ? " " : "") + piece.text;
    })
    .join("")
    .replace(/(?<=[aeiouncAEIOU]) ?[´¨˜ˆ¸]/g, (accent) => ACCENTS[accent.trim()] ?? accent)
    .normalize();
  return { ...main, text: text.trim(), left: at(pieces, 0).left, right: at(pieces, pieces.length - 1).right };
}
