import type { Annotations } from "../paper/annotations.js";
import { at, sumBy } from "../paper/collections.js";
import type { Span } from "../paper/span.js";
import { aligner, chainNumbers, tidyChains } from "./alignChains.js";
import { anaphorsByKind, pairsByDistance } from "./breakdowns.js";
import { coreferenceMetrics } from "./coreferenceMetrics.js";
import { addedSentences, identityMetrics, nameMetrics } from "./entityMetrics.js";
import type { Article } from "./readCraft.js";
import { addTallies, counts, percent, scoresOf, type Score, type Tally } from "./tally.js";

/** Our own annotations, or another system's chains. */
export type Prediction =
  Annotations | { readonly chains: readonly { readonly mentions: readonly { readonly spans: readonly Span[] }[] }[] };

/** Tables by title, each with rows by name and figures by column. */
export type Report = Record<string, Record<string, object>>;

const SIX = ["MUC", "B3", "CEAFm", "CEAFe", "LEA", "BLANC"];

export function evaluate(articles: readonly Article[], predictions: readonly Prediction[]): Report {
  const aligned = articles.map((article, index) => {
    const [align, prediction] = [aligner(article), at(predictions, index)];
    const gold = tidyChains(article.chains.map((chain) => chain.map(align)));
    const predicted = tidyChains(
      prediction.chains.map((chain) => chain.mentions.map((mention) => align(mention.spans))),
    );
    return { article, prediction, align, gold, predicted };
  });
  const over = (metric: typeof coreferenceMetrics): Record<string, Score> =>
    scoresOf(addTallies(aligned.map(({ gold, predicted }) => metric(gold, predicted))));
  const coreference = over(coreferenceMetrics);
  coreference.BLANC = meanOf(coreference, ["links", "non-links"]);
  coreference.mean = meanOf(coreference, SIX);
  const report = {
    Coreference: coreference,
    "Pairs by sentence distance": plain(over(pairsByDistance)),
    "Anaphors by kind": plain(over(anaphorsByKind)),
  };

  const ours = aligned.flatMap(({ prediction, gold, ...rest }) =>
    "model" in prediction ? [{ ...rest, prediction, goldChain: chainNumbers(gold) }] : [],
  );
  if (ours.length < articles.length) return report;
  const named = ours.map(({ article, prediction }) => ({ gold: article.names, predicted: prediction.names }));
  const added = addTallies(
    [0, 0.6].flatMap((least) =>
      ours.map(({ prediction, goldChain, align }) => addedSentences(prediction, goldChain, align, least)),
    ),
  );
  const links = ours.flatMap(({ prediction, goldChain, align }) =>
    linkOutcomes(prediction, (spans) => goldChain.get(align(spans).key)),
  );
  return {
    ...report,
    "Links by confidence": rowsOf(addTallies(links), ({ predicted, precise }) => ({
      links: predicted,
      "% right": percent(precise, predicted),
    })),
    Sentences: plain(scoresOf(addTallies(ours.map(({ article, prediction }) => sentenceStarts(article, prediction))))),
    Names: plain(scoresOf(nameMetrics(named))),
    "Identity across papers": plain(scoresOf(identityMetrics(named))),
    "Sentences that coreference adds, by least confidence": rowsOf(added, ({ gold, predicted, precise }) => ({
      named: gold,
      added: predicted,
      "% more": percent(predicted, gold),
      "% right": percent(precise, predicted),
    })),
  };
}

function meanOf(scores: Record<string, Score>, names: readonly string[]): Score {
  const mean = (column: keyof Score): number => sumBy(names, (name) => scores[name]?.[column] ?? 0) / names.length;
  return { precision: mean("precision"), recall: mean("recall"), f1: mean("f1"), taskF1: mean("taskF1") };
}

const plain = (scores: Record<string, Score>): Report[string] =>
  Object.fromEntries(
    Object.entries(scores).map(([name, { precision, recall, f1 }]) => [name, { precision, recall, f1 }]),
  );

const rowsOf = (tally: Tally, rowOf: (counts: Tally[string]) => object): Report[string] =>
  Object.fromEntries(
    Object.entries(tally)
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, one]) => [name, rowOf(one)]),
  );

function sentenceStarts(article: Article, { sentences }: Annotations): Tally {
  const gold = new Set(article.sentences.map((tokens) => tokens[0]?.[0]));
  return { starts: counts(sentences.filter(([start]) => gold.has(start)).length, gold.size, sentences.length) };
}

/** A link is right if its two mentions share a gold chain. */
function linkOutcomes({ chains }: Annotations, goldChainOf: (spans: readonly Span[]) => number | undefined): Tally[] {
  return chains.flatMap(({ mentions }) =>
    mentions.flatMap(({ spans, antecedent }) => {
      if (!antecedent) return [];
      const [chain, floor] = [goldChainOf(spans), Math.floor(antecedent.confidence * 10) / 10];
      const isRight = chain !== undefined && chain === goldChainOf(at(mentions, antecedent.mention).spans);
      return [{ [`${floor.toFixed(1)}–${(floor + 0.1).toFixed(1)}`]: counts(Number(isRight), 0, 1) }];
    }),
  );
}
