import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createPipeline, exportPaper, textOf } from "../../src/index.js";
import { LENS, readOne } from "../support/papers.js";
import { root, workbench } from "../support/processes.js";

const bench = workbench();
const PYTHON = process.env.EXPORT_READERS_PYTHON;

let paper;
beforeAll(async () => {
  paper = await (await createPipeline()).resolve(LENS.replace("This paper is", '𝛼 & <b>"This" paper</b> is'));
});

test("other people's readers find our chains in BioC and CoNLL", ({ skip }) => {
  skip(!PYTHON, "needs EXPORT_READERS_PYTHON, a Python with bioc and udapi");
  const files = ["BIOC", "CONLL"].map((format) => {
    const file = join(bench.folder(), format);
    writeFileSync(file, exportPaper(format, paper, paper));
    return file;
  });
  const { bioc, conll } = JSON.parse(
    execFileSync(PYTHON, [root("test/support/read_exports.py"), ...files], { encoding: "utf8" }),
  );
  const chains = paper.chains.map((chain) => chain.mentions.map((mention) => textOf(paper.text, mention.spans)));
  const unordered = (all) => all.map((chain) => chain.map((text) => text.replaceAll(" ", "")).sort()).sort();
  expect(bioc).toEqual(chains.map((chain) => chain.map((text) => text.replace(" … ", " "))));
  expect(unordered(conll)).toEqual(unordered(chains.map((chain) => chain.filter((text) => !text.includes("…")))));
});

test("our own reader gets the text back from BioC", async () => {
  expect(await readOne(exportPaper("BIOC", paper, paper))).toMatchObject({
    title: paper.title,
    text: paper.text.trim(),
  });
});

test("brat's offsets count characters", () => {
  const characters = [...paper.text];
  const marks = [...exportPaper("BRAT", paper, paper).matchAll(/^T\d+\t\w+ ([\d ;]+)\t(.*)/gm)];
  expect(marks).toHaveLength(paper.names.length + paper.chains.flatMap((chain) => chain.mentions).length);
  for (const [, offsets, text] of marks) {
    expect(
      offsets
        .split(";")
        .map((span) => characters.slice(...span.split(" ").map(Number)).join(""))
        .join(" "),
    ).toBe(text);
  }
});

test("a discontinuous mention keeps its pieces where the format can hold them", () => {
  const text = "the Pax6 and Sox2 genes; it";
  const mention = (...spans) => ({ spans, kind: "PHRASE", sentence: 0, antecedent: null });
  const small = {
    ...paper,
    text,
    sections: [{ kind: "OTHER", title: null, parent: null, span: [0, 27] }],
    sentences: [[0, 27]],
    names: [],
    chains: [{ label: "", mentions: [mention([0, 8], [18, 23]), mention([25, 27])] }],
  };
  expect(exportPaper("BRAT", small, small)).toBe(
    "T1\tMention 0 8;18 23\tthe Pax6 genes\nT2\tMention 25 27\tit\n*\tCoreference T1 T2\n",
  );
  expect(exportPaper("BIOC", small, small)).toContain(
    '<location offset="0" length="8"/><location offset="18" length="5"/>',
  );
  expect(exportPaper("CONLL", small, small).match(/\t[(\d]\S*$/gm)).toEqual(["\t(0)"]);
});
