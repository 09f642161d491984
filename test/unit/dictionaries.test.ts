import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { openDictionary } from "../../src/dictionary/openDictionary.js";
import { readDictionary } from "../../src/dictionary/readDictionary.js";
import { normaliseName } from "../../src/paper/normaliseName.js";
import { fakeService } from "../support/fakeService.js";
import { corpus, NO_CORPUS } from "../support/papers.js";

const read = (content) => readDictionary(new Blob([content]).stream());
const finder =
  ({ entries }, type = "GENE") =>
  (name) =>
    entries.find(({ key }) => key === name || key === `${type}:${normaliseName(name, type)}`)?.concept;
const table = (...rows) => rows.map((row) => `${row.join("\t")}\n`).join("");

test.each([
  ["GENE", ["IL-6", "Il6", "IL 6", "IL‐6"]],
  ["GENE", ["TGF-β1", "TGF beta 1", "Tgfbeta1", "TGF-𝛽1"]],
  ["GENE", ["BMPs", "BMP", "Bmp"]],
  ["GENE", ["Nkx2-1", "NKX2.1"]],
  ["GENE", ["collagen II", "Collagen-2"]],
  ["ORGANISM", ["mice", "Mouse"]],
  ["CELL_COMPONENT", ["nuclei", "nucleus"]],
  ["CELL_TYPE", ["naïve T-cells", "naive T cell"]],
])("one %s has the spellings %j", (type, spellings) => {
  expect(new Set(spellings.map((name) => normaliseName(name, type))).size).toBe(1);
});

test.each([
  ["IL-6", "IL-8"],
  ["TNF-α", "TNF-β"],
  ["Nkx2-1", "Nkx21"],
  ["Kras", "Kra"],
  ["CD4", "CD4+"],
])("%s is not %s", (a, b) => {
  expect(normaliseName(a, "GENE")).not.toBe(normaliseName(b, "GENE"));
});

const OBO = `format-version: 1.2
! a comment

[Term]
id: CL:1 ! rod
name: rod cell {odd
alt_id: CL:91
synonym: "the "rod" proper" EXACT PLURAL [A B:1]
synonym: "photoreceptor" BROAD []
synonym: "visual cell" EXACT []
xref: A B:two words

[Term]
id: CL:2
name: cone cell
synonym: "visual cell" EXACT []
synonym: "rod cell {odd" EXACT []

[Term]
id: CL:3
name: old cell
is_obsolete: true

[Term]
id: UBERON:1
name: retina

[Typedef]
id: part_of
name: part of
`;

test("reads OBO as it really is, and leaves ambiguous synonyms out", async () => {
  const dictionary = await read(`\ufeff${OBO.replaceAll("\n", "\r\n")}`);
  expect(dictionary).toMatchObject({ name: "CL", termCount: 2, ambiguousCount: 1 });
  const names = [
    "rod cell {odd",
    'the "rod" proper',
    "CL:91",
    "cone cells",
    "visual cell",
    "photoreceptor",
    "old cell",
    "UBERON:1",
  ];
  expect(names.map(finder(dictionary, "CELL_TYPE"))).toEqual([
    "CL:1",
    "CL:1",
    "CL:1",
    "CL:2",
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

test.each([
  [
    "HGNC:7",
    table(
      ["hgnc_id", "symbol", "name", "status", "alias_symbol", "prev_symbol"],
      ["HGNC:7", "ABC1", "a gene, made up", "Approved", '"p1|Q2"', ""],
      ["HGNC:8", "OLD", "", "Entry Withdrawn", "p1", ""],
    ),
  ],
  [
    "HGNC:7",
    table(
      ["A title"],
      [],
      ["HGNC ID", "Approved Symbol", "Status", "Synonyms"],
      ["HGNC:7", "ABC1", "Approved", "p1, Q2"],
      ["", "", "", ""],
    ),
  ],
  [
    "MGI:7",
    table(
      ["MGI Accession ID", "Marker Symbol", "Feature Type", "Marker Synonyms (pipe-separated)"],
      ["MGI:7", "Abc1", "protein coding gene", "p1|Q2"],
      ["MGI:8", "Old", "QTL", "p1"],
    ),
  ],
  ["MGI:7", table(["ID", "symbol", "synonyms", "ensembl"], ["7", "Abc1", "p1|Q2", ""])],
])("reads a table of genes with %s", async (id, content) => {
  expect(["ABC1", "p1", "Q2", "OLD"].map(finder(await read(content)))).toEqual([id, id, id, undefined]);
});

test.each([
  [OBO.replace("name: cone cell", "name cone cell"), /Line 15 .*tag: value/],
  [OBO.replace('"photoreceptor"', "photoreceptor"), /Line 9 .*quotes/],
  [table(["hgnc_id", "symbol"], ["HGNC:1", "A"], ["oops", "B"]), /Line 3 .*not an HGNC id/],
  [table(["hgnc_id", "symbol"], ["HGNC:1 A"]), /Line 2 .*1 tab-separated/],
  [Buffer.from(table(["hgnc_id", "symbol"], ["HGNC:1", "é"]), "latin1"), /Line 2 .*UTF-8/],
  ["hgnc_id,symbol\nHGNC:1,A\n", /tab-separated/],
])("reports broken file %#", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

const mirror = fakeService();

test("fetches a well-known dictionary by name", async () => {
  mirror.answer = (url) => (url.pathname === "/cl-basic.obo" ? [200, OBO] : [404]);
  expect((await readDictionary(await openDictionary("CL", mirror.url))).termCount).toBe(2);
  await expect(openDictionary("go", mirror.url)).rejects.toThrow(/HTTP 404/);
  await expect(openDictionary("nothing", mirror.url)).rejects.toThrow(/neither a file nor/);
});

test.for([
  ["hgnc-custom-download-2017", "HGNC:11998"],
  ["mgi-genes-2025", "MGI:98834"],
])("the real %s has p53", async ([file, id], { skip }) => {
  skip(NO_CORPUS, NO_CORPUS);
  expect(
    finder(await read(execFileSync("xzcat", [corpus(`dictionaries/${file}.tsv.xz`)], { maxBuffer: Infinity })))("p53"),
  ).toBe(id);
});
