import { execFileSync } from "node:child_process";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { evaluate } from "../../src/evaluate/evaluate.js";
import { corpus, NO_CORPUS } from "../support/papers.js";
import { workbench } from "../support/processes.js";

const bench = workbench();

test("scores a small case as worked out from the metrics' definitions", () => {
  const spans = (letters) =>
    [...letters].map((letter) => [[2 * "abcdefghi".indexOf(letter), 2 * "abcdefghi".indexOf(letter) + 1]]);
  const article = {
    text: "a b c d e f g h i",
    sentences: [spans("abcdefghi").flat()],
    chains: ["abc", "defg"].map(spans),
    names: [],
  };
  const chains = ["ab", "cd", "fghi"].map((letters) => ({ mentions: spans(letters).map((one) => ({ spans: one })) }));
  const { Coreference } = evaluate([article], [{ chains }]);
  const expected = {
    MUC: [2 / 5, 2 / 5],
    B3: [4 / 8, (5 / 3 + 5 / 4) / 7],
    CEAFm: [4 / 8, 4 / 7],
    CEAFe: [1.3 / 3, 1.3 / 2],
    LEA: [(2 + 4 / 6) / 8, (1 + 4 / 6) / 7],
  };
  for (const [name, [precision, recall]] of Object.entries(expected)) {
    expect(Coreference[name], name).toMatchObject({
      precision: expect.closeTo(100 * precision),
      recall: expect.closeTo(100 * recall),
    });
  }
});

describe("on CRAFT's development articles", () => {
  let craft;
  beforeEach(({ skip }) => skip(NO_CORPUS, NO_CORPUS));
  beforeAll(() => {
    if (NO_CORPUS) return;
    craft = bench.folder();
    execFileSync("tar", ["xf", corpus("craft/craft-train-dev.tar.xz"), "--strip-components=1", "-C", craft]);
  });
  const report = async (...flags) =>
    JSON.parse((await bench.run(["evaluate", "--craft", craft, "--split", "dev", "--json", ...flags])).stdout);

  test("a known system gets the reference scorer's figures", async () => {
    const { Coreference } = await report("--predictions", corpus("craft/baseline-dev.jsonl"));
    const reference = {
      mentions: [66.82, 66.82],
      MUC: [64.581, 64.581],
      B3: [54.221, 55.633],
      CEAFm: [58.786, 58.786],
      CEAFe: [49.709, 49.709],
      LEA: [52.252, 53.89],
      BLANC: [50.974, 50.974],
    };
    for (const [name, [f1, taskF1]] of Object.entries(reference)) {
      expect(Coreference[name], name).toMatchObject({ f1: expect.closeTo(f1, 2), taskF1: expect.closeTo(taskF1, 2) });
    }
  });

  test("the shipped model holds its scores", async () => {
    const scores = await report();
    expect(scores.Coreference.mean.taskF1).toBeGreaterThan(58.5);
    expect(scores.Sentences.starts.f1).toBeGreaterThan(99.5);
    expect(scores.Names.all.f1).toBeGreaterThan(78);
    expect(scores.Names.GENE.f1).toBeGreaterThan(75);
    expect(scores["Identity across papers"].all.f1).toBeGreaterThan(93);
  });
});
