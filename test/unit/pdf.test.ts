import { PDFHexString } from "pdf-lib";
import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/paper/limits.js";
import { symbolRepairer } from "../../src/parse/pdf/symbolRepairer.js";
import { linesOf, pdfOf, readOne, refusalOf } from "../support/papers.js";

const LEFT = [
  "The lens of the eye is made of long and clear fiber",
  "cells, which are never replaced. In old mice they all",
  "lose their order, and they then show much less phos-",
];
const RIGHT = [
  "phorylation than they did before. We asked why that",
  "is so, and whether any of the usual treatments could",
  "slow it down.",
];
const PARAGRAPH = [...LEFT, ...RIGHT].join(" ").replace("- ", "");

test("reads two columns that were drawn row by row", async () => {
  const rows = LEFT.flatMap((line, row) => [
    [line, 60, 200 + 12 * row],
    [RIGHT[row], 310, 200 + 12 * row],
  ]);
  expect((await readOne(await pdfOf([rows]))).text).toBe(PARAGRAPH);
});

test("keeps the title, headings, prose and captions, and nothing else", async () => {
  const furniture = (number) => [
    ["Journal of Made-up Results 12", 60, 30],
    [String(number), 300, 780],
  ];
  const column = (lines, y) => lines.map((line, row) => [line, 60, y + 12 * row]);
  const paper = await readOne(
    await pdfOf([
      [...furniture(1), ["Why old lenses go cloudy", 60, 110, 18, true], ["A. Author and B. Author", 60, 130], ["Abstract", 60, 160, 10, true], ["They lose their order.", 60, 175],
        ["Results", 60, 600, 10, true], ...column(LEFT, 615), ["doi:10.5555/pdf.1 © 2019 The authors", 60, 690, 7]],
      [...furniture(2), ["Table 1 Doses given", 60, 110, 8, true], ["15", 60, 135, 8], ["40", 160, 135, 8], ["65", 260, 135, 8], ...column(RIGHT, 200),
        ["References", 60, 300, 10, true], ["1. Doe J. A cited paper about the lens. 2001.", 60, 315]],
    ]), // prettier-ignore
  );
  expect(linesOf(paper)).toEqual([
    "Why old lenses go cloudy",
    "Abstract",
    "They lose their order.",
    "Results",
    PARAGRAPH,
    "Table 1 Doses given",
  ]);
  expect(paper).toMatchObject({ title: "Why old lenses go cloudy", doi: "10.5555/pdf.1", year: 2019 });
  expect(paper.sections.map((section) => section.kind)).toEqual(["OTHER", "ABSTRACT", "RESULTS", "CAPTION"]);
});

test("a DOI that the prose cites is not the paper's", async () => {
  expect(
    (await readOne(await pdfOf([[["We used the data of doi:10.5555/other and nothing more.", 60, 200]]]))).doi,
  ).toBeNull();
});

test("operators that a mathematical font passes off as digits are put right", () => {
  const item = (str, fontName, width) => ({ str, fontName, width, transform: [10] });
  const items = [item("n", "text", 5), item("5", "maths", 8.3), item("35", "text", 10), item("5", "bold", 5.5)];
  expect(items.map(symbolRepairer(items))).toEqual(["n", "=", "35", "5"]);
});

test("names the cause when a PDF cannot be read", async () => {
  const page = [["It grew.", 60, 200]];
  const lock = ({ context }) => {
    const hash = PDFHexString.of("ab".repeat(32));
    context.trailerInfo.Encrypt = context.obj({ Filter: "Standard", V: 1, R: 2, P: -4, O: hash, U: hash });
    context.trailerInfo.ID = context.obj([hash, hash]);
  };
  expect(await refusalOf(await pdfOf([[], []]))).toMatch(/^SCANNED_PDF: .*OCR/);
  expect(await refusalOf(await pdfOf(Array(3).fill([["Downloaded from a library", 60, 780]])))).toMatch(/^SCANNED_PDF/);
  expect(await refusalOf(await pdfOf([page], lock))).toMatch(/^ENCRYPTED_PDF: .*password/);
  expect(await refusalOf((await pdfOf([page])).slice(0, 300))).toMatch(/^MALFORMED_PDF: .*cut short/);
  expect(await refusalOf(await pdfOf([page, page, page]), { limits: { ...DEFAULT_LIMITS, pdfPages: 2 } })).toMatch(
    /^TOO_MANY_PAGES: .*2 pages/,
  );
});
