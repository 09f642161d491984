import { beforeAll, describe, expect, test } from "vitest";
import { createPipeline, replaceablesOf, resolveText, textOf } from "../../src/index.js";
import { hardWrap, LENS, PANCREAS } from "../support/papers.js";
import { withRepeatedNames } from "../../src/nlp/names/withRepeatedNames.js";
import { segment } from "../../src/nlp/segment.js";

let pipeline;
beforeAll(async () => (pipeline = await createPipeline()));

const wordingsOf = (paper) =>
  paper.chains.map((chain) => chain.mentions.map((mention) => textOf(paper.text, mention.spans)));
const chainWith = (paper, wording) => wordingsOf(paper).find((chain) => chain.includes(wording));
const entityOf = (paper, wording) => paper.names.find((name) => paper.text.slice(...name.span) === wording)?.entity;
const rewritten = (paper, minConfidence) => resolveText(paper.text, replaceablesOf(paper), minConfidence).text;

describe("chains", () => {
  test("hold the pronouns and phrases of an entity", async () => {
    const paper = await pipeline.resolve(LENS);
    expect(chainWith(paper, "Pax6")).toEqual(expect.arrayContaining(["It", "its", "This gene"]));
    expect(chainWith(paper, "Pax6")).not.toContain("Sox2");
    expect(chainWith(paper, "these mice")).toEqual(expect.arrayContaining(["The mutant mice", "they"]));
  });

  test("link each later mention to an earlier one, with its distance and confidence", async () => {
    const paper = await pipeline.resolve(PANCREAS);
    expect(paper.chains.length).toBeGreaterThan(2);
    for (const { mentions } of paper.chains) {
      expect(mentions.map((mention) => mention.antecedent === null)).toEqual(mentions.map((_, index) => index === 0));
      for (const [index, { spans, sentence, antecedent }] of mentions.entries()) {
        const [from, to] = paper.sentences[sentence];
        expect(spans[0][0] >= from && spans.at(-1)[1] <= to).toBe(true);
        if (!antecedent) continue;
        expect(antecedent.mention).toBeLessThan(index);
        expect(antecedent.sentenceDistance).toBe(sentence - mentions[antecedent.mention].sentence);
        expect(antecedent.confidence > 0 && antecedent.confidence < 1).toBe(true);
      }
    }
  });

  test("reach over 6,000 words, and are not fused by a pronoun", async () => {
    const filler = Array.from(
      { length: 600 },
      (_, day) => `Samples were weighed and stored in boxes on day ${day}.`,
    ).join(" ");
    const paper = await pipeline.resolve(
      `BRCA1 repairs DNA. ${filler} BRCA1 is nuclear. EGFR is a receptor. It binds EGF.`,
    );
    expect(chainWith(paper, "BRCA1").filter((wording) => wording !== "It")).toEqual(["BRCA1", "BRCA1"]);
    expect(paper.chains.find((chain) => chain.label === "BRCA1").mentions[1].antecedent.sentenceDistance).toBe(601);
  });

  test("have offsets in UTF-16 code units", async () => {
    const { chains } = await pipeline.resolve("Naïve  𝛼-cells make glucagon; they sense glucose.");
    expect(chains.flatMap((chain) => chain.mentions.map((mention) => mention.spans))).toContainEqual([[31, 35]]);
  });

  test("are the same for a wrapped file with CRLF", async () => {
    expect(await pipeline.resolve(Buffer.from(hardWrap(LENS, 72).replaceAll("\n", "\r\n")))).toEqual(
      await pipeline.resolve(LENS),
    );
  });

  test.each(
    ["Erratum", "ACGT".repeat(2500), "β".repeat(4500), "𝛼\u200b \u0301"].map((text) => [text.slice(0, 8), text]),
  )("%s… has none", async (_, text) => {
    expect(await pipeline.resolve(text)).toMatchObject({ text, chains: [], sentences: [[0, text.length]] });
  });

  test("a sentence longer than the encoder's window is read to its end", async () => {
    const paper = await pipeline.resolve(
      `We measured ${"the weight of each box and ".repeat(150)}the expression of Pax6 in the retina`,
    );
    expect(entityOf(paper, "retina")).toBe("UBERON:0000966");
  });
});

describe("entities", () => {
  test("one thing in two spellings is one entity, and a near miss is another", async () => {
    const [a, b] = [
      await pipeline.resolve("Interleukin-6 (IL-6) rose."),
      await pipeline.resolve("Interleukin 6 fell, but IL-8 did not."),
    ];
    const [long, short, spaced, other] = [
      entityOf(a, "Interleukin-6"),
      entityOf(a, "IL-6"),
      entityOf(b, "Interleukin 6"),
      entityOf(b, "IL-8"),
    ];
    expect([long, other]).toEqual([expect.any(String), expect.any(String)]);
    expect([short, spaced]).toEqual([long, long]);
    expect(other).not.toBe(long);
  });

  test("a short form is what each paper defines it as", async () => {
    const a = await pipeline.resolve(
      "Mice lacking the androgen receptor (AR) are sterile. AR is expressed in the testis.",
    );
    const b = await pipeline.resolve("Mice lacking aldose reductase (AR) are healthy. AR is expressed in the lens.");
    expect([entityOf(a, "AR"), entityOf(b, "AR")]).toEqual([expect.any(String), expect.any(String)]);
    expect(entityOf(a, "AR")).not.toBe(entityOf(b, "AR"));
  });

  test("a short form takes the type of its long form", async () => {
    const paper = await pipeline.resolve(
      "We studied the retinal pigment epithelium (RGM). Then RGM was counted twice.",
    );
    const types = paper.names.filter(({ span }) => paper.text.slice(...span) === "RGM").map(({ type }) => type);
    expect(types).toEqual(["ANATOMY", "ANATOMY"]);
  });

  test("a symbol is a gene throughout a paper that once calls it one", async () => {
    const sentence = "Boxes were stored at QQ7 overnight.";
    expect(entityOf(await pipeline.resolve(sentence), "QQ7")).toBeUndefined();
    const { names, sentences } = await pipeline.resolve(`${sentence} The QQ7 gene is large.`);
    expect(names.filter(({ span }) => span[1] <= sentences[0][1])).toMatchObject([{ entity: "GENE:qq7" }]);
  });

  test("authors, suppliers and web addresses are not names", async () => {
    const paper = await pipeline.resolve(
      "The liver (Li et al., 2011; Li and Lu, 2009) was kept in ethanol (Life Technologies). See http://www.example.org/mouse/retina.",
    );
    expect(paper.names.map(({ span }) => paper.text.slice(...span))).toEqual(["liver", "ethanol"]);
  });

  test("a mention that repeats a name of its chain is a name", () => {
    const { words } = segment("actin binds actin and actin");
    const at = (word) => ({ first: word, last: word });
    const name = { ...at(0), type: "GENE", text: "actin" };
    const chains = [[{ pieces: [at(0)], name }, { pieces: [at(1)] }, { pieces: [at(2)] }], [{ pieces: [at(4)] }]];
    expect(withRepeatedNames(words, [name], chains)).toEqual([name, { ...name, ...at(2) }]);
  });

  test("a chain refers to what its head names", async () => {
    const paper = await pipeline.resolve(
      "The Pax6 gene is large. We deleted the Pax6 gene in this study. Pax6 mutant mice were blind. In this study, Pax6 mutant mice were also small.",
    );
    const entityOfChain = (wording) =>
      paper.chains[wordingsOf(paper).findIndex((chain) => chain.includes(wording))].entity;
    expect(["the Pax6 gene", "Pax6 mutant mice", "this study"].map(entityOfChain)).toEqual([
      "PR:000012318",
      "NCBITaxon:10088",
      null,
    ]);
  });
});

describe("resolved text", () => {
  test("gives a possessive its ending, and heeds the threshold", async () => {
    const paper = await pipeline.resolve("Insulin binds its receptor.");
    expect(rewritten(paper, 0)).toBe("Insulin binds Insulin's receptor.");
    expect(rewritten(paper, 1)).toBe(paper.text);
  });

  test("replaces no position twice", () => {
    const nested = [
      { span: [14, 17], replacement: "Insulin's", confidence: 1 },
      { span: [14, 26], replacement: "INSR", confidence: 1 },
    ];
    const { text, substitutions } = resolveText("Insulin binds its receptor.", nested);
    expect(text).toBe("Insulin binds INSR.");
    expect(substitutions).toMatchObject([{ original: "its receptor", resolvedSpan: [14, 18] }]);
  });
});
