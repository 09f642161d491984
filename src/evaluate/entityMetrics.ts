import { ENTITY_TYPES, type Annotations } from "../paper/annotations.js";
import { commonest, groupBy, sumBy } from "../paper/collections.js";
import type { Span } from "../paper/span.js";
import type { Aligned } from "./alignChains.js";
import type { GoldName } from "./readCraft.js";
import { addTallies, counts, type Tally } from "./tally.js";

export interface NamedArticle {
  readonly gold: readonly GoldName[];
  readonly predicted: readonly GoldName[];
}

const placeOf = ({ type, span }: GoldName): string => `${type} ${span.join()}`;
const byPlace = (names: readonly GoldName[]): Map<string, GoldName> =>
  new Map(names.map((name) => [placeOf(name), name]));

function byType(articles: readonly NamedArticle[], countsOf: (articles: NamedArticle[]) => Tally[string]): Tally {
  return addTallies(
    ENTITY_TYPES.map((type) => {
      const ofType = (names: readonly GoldName[]): GoldName[] => [
        ...byPlace(names.filter((name) => name.type === type)).values(),
      ];
      const found = countsOf(
        articles.map(({ gold, predicted }) => ({ gold: ofType(gold), predicted: ofType(predicted) })),
      );
      return { all: found, [type]: found };
    }),
  );
}

/** A name is right if its span and type are. */
export function nameMetrics(articles: readonly NamedArticle[]): Tally {
  return byType(articles, (some) => {
    const [gold, predicted] = [sumBy(some, (one) => one.gold.length), sumBy(some, (one) => one.predicted.length)];
    return counts(
      gold + predicted - sumBy(some, (one) => byPlace([...one.gold, ...one.predicted]).size),
      gold,
      predicted,
    );
  });
}

/**
 * Each gold concept of each article takes the entity that most of its names were given. Over pairs of
 * articles, the same concept should have the same entity, and the same entity the same concept.
 */
export function identityMetrics(articles: readonly NamedArticle[]): Tally {
  return byType(articles, (some) => {
    const units = some.flatMap(({ gold, predicted }, article) => {
      const ours = byPlace(predicted);
      return [...groupBy(gold, (name) => name.entity)].map(([concept, names]) => ({
        article,
        concept,
        entity: commonest(names.flatMap((name) => ours.get(placeOf(name))?.entity ?? [])),
      }));
    });
    const linked = units.filter((unit) => unit.entity !== undefined);
    const pairs = (among: typeof units, keyOf: (unit: (typeof units)[number]) => string): number =>
      sumBy(groupBy(among, keyOf).values(), (group) =>
        sumBy(group, (a) => group.filter((b) => a.article < b.article).length),
      );
    return counts(
      pairs(linked, (unit) => `${unit.concept} ${unit.entity ?? ""}`),
      pairs(units, (unit) => unit.concept),
      pairs(linked, (unit) => unit.entity ?? ""),
    );
  });
}

/**
 * The sentences that coreference adds to those that name an entity: `gold` counts the named, `predicted`
 * the added, and `precise` the added ones whose mention shares a gold chain with a name of that entity.
 */
export function addedSentences(
  { chains, names }: Annotations,
  goldChain: Map<string, number>,
  align: (spans: readonly Span[]) => Aligned,
  minConfidence: number,
): Tally {
  const goldChainOf = (spans: readonly Span[]): number | undefined => goldChain.get(align(spans).key);
  const chainsOf = groupBy(chains, (chain) => chain.entity);
  return addTallies(
    [...groupBy(names, (name) => name.entity)].map(([entity, own]) => {
      const mentions = (chainsOf.get(entity) ?? []).flatMap((chain) => chain.mentions);
      const named = new Set(own.map((name) => name.sentence));
      const naming = [
        ...own.map((name) => [name.span]),
        ...mentions.filter((mention) => mention.kind === "NAME").map((mention) => mention.spans),
      ];
      const rightChains = new Set(naming.flatMap((spans) => goldChainOf(spans) ?? []));
      const unnamed = mentions.filter(
        (mention) => !named.has(mention.sentence) && (mention.entityConfidence ?? 0) >= minConfidence,
      );
      const added = [...groupBy(unnamed, (mention) => mention.sentence).values()];
      const right = added.filter((inside) =>
        inside.some((mention) => rightChains.has(goldChainOf(mention.spans) ?? -1)),
      );
      const found = counts(right.length, named.size, added.length);
      return {
        [`all, from ${minConfidence}`]: found,
        ...(own[0]?.type === "GENE" && { [`genes, from ${minConfidence}`]: found }),
      };
    }),
  );
}
