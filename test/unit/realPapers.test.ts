import { readdirSync, readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { splitSentences } from "../../src/nlp/splitSentences.js";
import { sectionFinder } from "../../src/paper/sectionFinder.js";
import { readPapers } from "../../src/parse/readPapers.js";
import { corpus, hardWrap, NO_CORPUS, readOne, sentencesOf } from "../support/papers.js";

beforeEach(({ skip }) => skip(NO_CORPUS, NO_CORPUS));

const file = (path) => readFileSync(corpus("papers", path));
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

test.each(["jats", "bioc", "pubmed", "tei", "pdf"])(
  "every real %s file gives a titled paper with a DOI and an abstract",
  async (kind) => {
    for (const name of readdirSync(corpus("papers", kind))) {
      for (const paper of await readPapers(file(`${kind}/${name}`))) {
        expect(paper.doi, name).toMatch(/^10\./);
        expect(paper.text.startsWith(`${paper.title}\n`), name).toBe(true);
        expect(
          paper.sections.map((section) => section.kind),
          name,
        ).toContain("ABSTRACT");
        expect(paper.text, name).not.toMatch(/\\usepackage|^References$/m);
      }
    }
  },
);

test.for([
  ["plos-one-frogs-2014.pdf", "plos-one-frogs-2014.xml"],
  ["springer-seals-2015.pdf", "europepmc-springer-seals-2015.xml"],
])("%s reads as its JATS twin does", async ([pdfName, twinName], { annotate }) => {
  const [pdf, twin] = [await readOne(file(`pdf/${pdfName}`)), await readOne(file(`jats/${twinName}`))];
  const sectionAt = sectionFinder(twin.sections);
  const body = splitSentences(twin.text).filter(
    ([start]) => !["ABSTRACT", "CAPTION"].includes(twin.sections[sectionAt(start)].kind),
  );
  const ours = sentencesOf(pdf.text).map(letters);
  const recovered = body.filter((span) => ours.includes(letters(twin.text.slice(...span)))).length / body.length;
  const theirs = letters(twin.text);
  const other = ours.filter((sentence) => !theirs.includes(sentence)).join("").length / ours.join("").length;
  await annotate(`${(100 * recovered).toFixed(1)}% recovered, ${(100 * other).toFixed(1)}% other text`);
  expect(recovered).toBeGreaterThanOrEqual(0.9);
  expect(other).toBeLessThan(0.1);
  expect(pdf).toMatchObject({ title: twin.title, doi: twin.doi, year: twin.year });
});

test("a real paper has the same sentences when hard-wrapped", async () => {
  const { text } = await readOne(file("jats/pmc-ehp-2008-public-domain.nxml"));
  expect(sentencesOf((await readOne(hardWrap(text, 72))).text)).toEqual(sentencesOf(text));
});
