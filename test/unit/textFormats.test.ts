import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { hardWrap, jats, LENS, linesOf, PANCREAS, readOne, sectionsAround } from "../support/papers.js";

test("a clean text file is the paper's text, unchanged, and has its sections", async () => {
  const paper = await readOne(Buffer.from(LENS));
  expect(paper).toMatchObject({
    text: LENS,
    title: "Pax6 keeps the adult lens clear (a made-up paper)",
    abstractOnly: false,
  });
  expect(paper.sections.map((section) => section.kind)).toEqual([
    "OTHER",
    "ABSTRACT",
    "INTRODUCTION",
    "RESULTS",
    "DISCUSSION",
    "METHODS",
  ]);
});

test.each([
  "One sentence is on this line of the file.\nAnother is on the next line of the file.\np53 opens the third.\n",
  "A title that is longer than what follows\nIt grew.",
  "  Indented,  with two spaces.\t\n\n\n\nAnd a gap. ",
  "<5% of the mice died. [1] says why.",
])("leaves %j as it is", async (text) => {
  expect((await readOne(text)).text).toBe(text);
});

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const SAVED = {
  "a byte-order mark": (text) => Buffer.from(`\ufeff${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "UTF-16LE": utf16,
  "UTF-16BE": (text) => utf16(text).swap16(),
  gzip: (text) => gzipSync(text),
  "wrapping at 60": (text) => Buffer.from(hardWrap(text, 60)),
  "wrapping at 80": (text) => Buffer.from(hardWrap(text, 80)),
  "wrapping at 120": (text) => Buffer.from(hardWrap(text, 120)),
};

test.each(Object.entries(SAVED))("a file with %s gives the same paper", async (_, save) => {
  for (const clean of [LENS, PANCREAS]) expect(await readOne(save(clean))).toEqual(await readOne(clean));
});

test("re-indented XML gives the same paper", async () => {
  for (const indented of [PANCREAS.replace(/>\s*\n\s*</g, "><"), PANCREAS.replace(/<(?!\?)[^>]+>/g, "\n\t$&\n\t")]) {
    expect(await readOne(indented)).toEqual(await readOne(PANCREAS));
  }
});

test("XML is read in the encoding that it declares, unless it comes as text", async () => {
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>${jats("<p>Naïve cells, 5 µm.</p>")}`;
  for (const input of [Buffer.from(xml, "latin1"), xml])
    expect(linesOf(await readOne(input))[1]).toBe("Naïve cells, 5 µm.");
});

test.each([
  ["β1-\nagonists showed less phos-\nphorylation.", "β1-agonists showed less phosphorylation."],
  [
    "All of the wild-\ntype mice were non-\nspecific in pre-\nand postnatal tests.",
    "All of the wild-type mice were non-specific in pre- and postnatal tests.",
  ],
  [
    "It was the Kdel-\nbinding form of recoverin, and recov-\nerin is a trans-\nmembrane protein.",
    "It was the Kdel-binding form of recoverin, and recoverin is a transmembrane protein.",
  ],
])("tells a word's hyphen from a typesetter's in %j", async (wrapped, text) => {
  expect((await readOne(wrapped)).text).toBe(text);
});

test("a structured abstract keeps its parts, and the paper then starts over", async () => {
  const paper = await readOne(
    "Title\n\nAbstract\n\nBackground\n\nA.\n\nResults\n\nB.\n\nBackground\n\nC.\n\nResults\n\nEye size\n\nD.\n\nFigure 1\n\nEyes are small.\n\nE.",
  );
  const kinds = ["A.", "B.", "C.", "D.", "Eyes are", "E."].map((words) => sectionsAround(paper, words).at(-1).kind);
  expect(kinds).toEqual(["ABSTRACT", "ABSTRACT", "INTRODUCTION", "RESULTS", "CAPTION", "RESULTS"]);
});

test("Markdown loses its markup, tables, code and references", async () => {
  const paper = await readOne(
    "---\ndoi: 10.5555/md\n---\n# A title\n\n## Methods\n\n### Mice\n\n*Pax6*<Sey> mice\nare [small](https://example.org) in Ca<sup>2+</sup>.\n\n| a | b |\n|---|---|\n| 15 | 40 |\n\n```\ncode\n```\n\n## References\n\n1. Doe 2001.\n",
  );
  expect(paper).toMatchObject({ title: "A title", doi: "10.5555/md" });
  expect(linesOf(paper)).toEqual(["A title", "Methods", "Mice", "Pax6<Sey> mice are small in Ca2+."]);
  expect(sectionsAround(paper, "Pax6").map((section) => section.kind)).toEqual(["METHODS", "METHODS"]);
});

test("a no-break space after a Markdown mark is a space", async () => {
  const paper = await readOne("#\u00a0A title\n\n##\u00a0Methods\n\n-\u00a0Mice were fed.\n");
  expect(linesOf(paper)).toEqual(["A title", "Methods", "Mice were fed."]);
});

test("the title is the given one, the file's own, the file name or the opening words, in that order", async () => {
  const titleOf = async (text, options) => (await readOne(text, options)).title;
  expect(await titleOf("Own\n\nIt grew.", { title: "Given", filename: "a.pdf" })).toBe("Given");
  expect(await titleOf("Own\n\nIt grew.", { filename: "a.pdf" })).toBe("Own");
  expect(await titleOf("It grew.", { filename: "a.pdf" })).toBe("a.pdf");
  expect(await titleOf("It grew.")).toBe("It grew.");
});
