import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "../../src/nlp/splitSentences.js";
import { InputError } from "../../src/paper/errors.js";
import { sectionFinder } from "../../src/paper/sectionFinder.js";
import { readPapers } from "../../src/parse/readPapers.js";
import { hardWrap, jats, LENS, PANCREAS, pdfOf, refusalOf } from "../support/papers.js";

const bytes = (latin1) => Buffer.from(latin1, "latin1");

test.each(
  [
    ["empty text", "", /^EMPTY_TEXT/],
    ["white space", " \n\t\ufeff", /^EMPTY_TEXT/],
    ["an empty article", "<article><body/></article>", /^EMPTY_TEXT/],
    ["truncated XML", PANCREAS.slice(0, 900), /^MALFORMED_XML: .*line \d+.*cut short/],
    ["mismatched tags", jats("<p><i>It</p>"), /^MALFORMED_XML: .*line 1/],
    [
      "an entity from a DTD",
      `<!DOCTYPE article [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>${jats("<p>&b;</p>")}`,
      /^MALFORMED_XML: .*not expanded.*&b;/,
    ],
    [
      "an external entity",
      `<!DOCTYPE article [<!ENTITY e SYSTEM "examples/made-up-lens.txt">]>${jats("<p>&e;</p>")}`,
      /^MALFORMED_XML: .*not expanded/,
    ],
    ["other XML", "<svg><g/></svg>", /^UNKNOWN_FORMAT: .*<svg>/],
    ["an error reply", "<pmc-articleset><error>No such id</error></pmc-articleset>", /^UNKNOWN_FORMAT: .*No such id/],
    ["a web page", "<!DOCTYPE html><html><p>It grew.<br>", /^UNKNOWN_FORMAT: .*web page/],
    ["other JSON", '{"name": "x"}', /^UNKNOWN_FORMAT: .*not BioC/],
    ["truncated JSON", '{"documents": [{', /^MALFORMED_JSON/],
    ["LaTeX", "% draft\n\\documentclass{article}", /^UNKNOWN_FORMAT: .*LaTeX/],
    ["a Word file", bytes("PK\x03\x04word/document.xml"), /^UNKNOWN_FORMAT: .*Word.*PDF or plain text/],
    ["an old Word file", bytes("\xd0\xcf\x11\xe0\xa1"), /^UNKNOWN_FORMAT: .*Word/],
    ["an image", bytes("\x89PNG\r\n"), /^UNKNOWN_FORMAT: .*image/],
    ["UTF-16 without a mark", Buffer.from("It grew.", "utf16le"), /^UNKNOWN_FORMAT: .*UTF-16/],
    ["undeclared Latin-1", bytes("Naïve cells"), /^UNDECODABLE_TEXT: .*Save it again as UTF-8/],
    ["half a surrogate pair", "It \ud835 grew.", /^UNDECODABLE_TEXT/],
    ["truncated gzip", gzipSync(LENS).subarray(0, 100), /^MALFORMED_GZIP/],
    ["a file over the limit", Buffer.alloc(50_000_001), /^FILE_TOO_LARGE: .*50,000,000 bytes/],
    ["gzip that unpacks past the limit", gzipSync(Buffer.alloc(50_000_001), { level: 1 }), /^FILE_TOO_LARGE/],
    ["a text over the limit", "a ".repeat(1_000_001), /^TEXT_TOO_LONG: .*2,000,000 characters/],
    ["XML whose text is over the limit", jats(`<p>${"a".repeat(2_000_000)}</p>`), /^TEXT_TOO_LONG/],
    ["XML nested too deep", jats(`${"<sec>".repeat(100_000)}`), /^XML_TOO_DEEP: .*256/],
  ].map(([name, input, refusal]) => ({ name, input, refusal })),
)("refuses $name", async ({ input, refusal }) => {
  expect(await refusalOf(input)).toMatch(refusal);
});

test("mangled input gives a sound paper or one of our errors", async () => {
  const bioc = JSON.stringify({
    documents: [
      {
        id: "1",
        passages: [
          { infons: { type: "title" }, text: "Title" },
          { infons: {}, text: "It grew." },
        ],
      },
    ],
  });
  const pdf = await pdfOf([[["It grew, and then it shrank.", 60, 200]]]);
  const samples = [
    LENS,
    hardWrap(LENS, 70),
    PANCREAS,
    bioc,
    `# Title\n\n## Results\n\n${LENS}`,
    gzipSync(LENS),
    pdf,
  ].map((sample) => Buffer.from(sample));
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(60),
    fc.constantFrom("", "<", ">", "\n", "\n\n", "&", '"', "</p>", "<sec>", "# ", "Figure 1\n", "é", "\0"),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...samples),
    fc.array(edit, { maxLength: 3 }),
    async (sample, edits) => {
      const mangled = edits.reduce(
        (file, [at, cut, put]) =>
          Buffer.concat([
            file.subarray(0, at % file.length),
            Buffer.from(put),
            file.subarray((at % file.length) + cut),
          ]),
        sample,
      );
      for (const paper of await readPapers(mangled).catch((error) => [error])) {
        if (paper instanceof Error) expect(paper).toBeInstanceOf(InputError);
        else {
          const sectionAt = sectionFinder(paper.sections);
          for (const [start, end] of splitSentences(paper.text)) {
            const { span } = paper.sections[sectionAt(start)];
            expect(span[0] <= start && end <= span[1] && span[1] <= paper.text.length).toBe(true);
          }
        }
      }
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 400 });
});

// Any of these would run for minutes, and so time out, if some step were quadratic.
test.each([" ", "\n", ".", ". ", "(", "a", "A. ", "-\n", "Figure 1\n", "[", "*a", "\t."])(
  "reads and splits a long run of %j",
  async (piece) => {
    const run = piece.repeat(300_000 / piece.length);
    for (const file of [
      `It grew ${run} well.`,
      `# Title\n\nIt grew ${run} well.`,
      jats(`<p>It grew <italic>${run}</italic> well.</p>`),
    ]) {
      const [paper] = await readPapers(file);
      expect(splitSentences(paper.text).at(-1)[1]).toBe(paper.text.length);
    }
  },
);
