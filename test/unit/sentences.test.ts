import fc from "fast-check";
import { expect, test } from "vitest";
import { findAbbreviations, wording } from "../../src/nlp/findAbbreviations.js";
import { segment } from "../../src/nlp/segment.js";
import { splitSentences } from "../../src/nlp/splitSentences.js";
import { sentencesOf } from "../support/papers.js";

test.each([
  ["As in Doe et al. 2018, S. enterica subsp. Arizonae grew slowly [Fig. 4(b)].", "It formed no biofilm."],
  ["This agrees with Doe et al. (2018).", "We went further."],
  ["It was shown by Doe et al.", "The effect was small."],
  ["Mice were fed vitamin D.", "Rats were not."],
  ["We thank J. A. Smith and Dr. Jones for the line (cat. no. 1234).", "Both helped."],
  ["Doses were 0.5 vs. 1.5 mg, i.e. Low and High.", "p53 rose."],
  ["The wings were normal.", "dpp mutants were not."],
  ["The signal was lost.[12,13]", "It came back."],
  ["Cells died (see Methods. None lived) within a day.", "Why?", "Nobody knows."],
  ["1. Rinse the slide.", "2. Dry it."],
  ["Figure 2.", "(A) A wild-type lens.", "(B) A mutant lens."],
])("splits %s", (...sentences) => {
  expect(sentencesOf(sentences.join(" "))).toEqual(sentences);
});

test("gives repeated sentences their own spans", () => {
  expect(splitSentences("1) Rinse the slide. 2) Rinse the slide.")).toEqual([
    [0, 19],
    [20, 39],
  ]);
});

test("counts offsets in UTF-16 code units", () => {
  const { words } = segment("Naïve  𝛼-cells make glucagon; they sense glucose.");
  expect(words.find((word) => word.text === "they")).toMatchObject({ start: 31, end: 35 });
});

test("sentences never overlap or lose a character, and words slice back to their text", () => {
  const piece = fc.oneof(
    fc.constantFrom(". ", ".", " ", "\n", "(", ")", "et al.", "Fig. 1", "The", "?", "[1]"),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
    const text = pieces.join("");
    const { sentences, words } = segment(text);
    expect(
      sentences
        .map((span) => text.slice(...span))
        .join("")
        .replace(/\s/g, ""),
    ).toBe(text.replace(/\s/g, ""));
    for (const word of words) expect(text.slice(word.start, word.end)).toBe(word.text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [
    "Lesions grew in older rats (Moore et al., 2004). We measured nerve growth factor (NGF).",
    [["NGF", "nerve growth factor"]],
  ],
  ["Interleukin-6 (IL-6) rose in the mice (n = 6) and in their pups (Fig. 2).", [["IL-6", "Interleukin-6"]]],
  ["We bought the antibody (Abcam) and retinal ganglion cells (RGCs; ref. 3).", [["RGCs", "retinal ganglion cells"]]],
])("finds only real definitions in %s", (text, expected) => {
  const { words } = segment(text);
  expect(findAbbreviations(words).map(({ short, long }) => [wording(words, short), wording(words, long)])).toEqual(
    expected,
  );
});
