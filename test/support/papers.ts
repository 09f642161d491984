import { existsSync, readFileSync } from "node:fs";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { splitSentences } from "../../src/nlp/splitSentences.js";
import { readPapers } from "../../src/parse/readPapers.js";
import { root } from "./processes.js";

export const LENS = readFileSync(root("examples/made-up-lens.txt"), "utf8");
export const PANCREAS = readFileSync(root("examples/made-up-pancreas.xml"), "utf8");

/** Other people's papers, CRAFT and dictionaries, which the project does not hold. */
export const corpus = (...path) => root("../shared", ...path);
export const NO_CORPUS = !existsSync(corpus("papers")) && "needs the real papers and corpora of ../shared";

export const readOne = async (input, options) => (await readPapers(input, options))[0];
export const sentencesOf = (text) => splitSentences(text).map((span) => text.slice(...span));
export const linesOf = (paper) => paper.text.split(/\n+/);
export const refusalOf = (input, options) =>
  readPapers(input, options).then(
    () => "accepted",
    ({ code, message }) => `${code}: ${message}`,
  );

export const jats = (body, meta = "", rest = "") =>
  `<article><front><article-meta><title-group><article-title>A title</article-title></title-group>${meta}</article-meta></front><body>${body}</body>${rest}</article>`;
export const withId = (type, id) => `<article-id pub-id-type="${type}">${id}</article-id>`;

/** The sections around a piece of the text, outermost first. */
export function sectionsAround(paper, words) {
  const offset = paper.text.indexOf(words);
  return paper.sections.filter(({ span }) => span[0] <= offset && offset < span[1]);
}

export function hardWrap(text, width) {
  return text.replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, "gm"), "$1\n");
}

/** A PDF from pages of [text, x, y from the top, size, bold], drawn in the order given. */
export async function pdfOf(pages, alter = () => undefined) {
  const document = await PDFDocument.create();
  const fonts = [
    await document.embedFont(StandardFonts.TimesRoman),
    await document.embedFont(StandardFonts.HelveticaBold),
  ];
  for (const lines of pages) {
    const page = document.addPage([600, 800]);
    for (const [text, x, y, size = 10, bold = false] of lines)
      page.drawText(text, { x, y: 800 - y, size, font: fonts[Number(bold)] });
  }
  alter(document);
  return document.save({ useObjectStreams: false });
}
