import { z } from "zod";
import { ENTITY_TYPES, type EntityType } from "../../paper/annotations.js";
import { groupBy, maxBy, sumBy } from "../../paper/collections.js";
import { normaliseName } from "../../paper/normaliseName.js";
import { singular } from "../../paper/singular.js";

const type = z.enum(ENTITY_TYPES);
const lexiconFile = z.object({
  /** Each concept of the training articles, with the number of articles that use each of its names. */
  concepts: z.array(z.object({ id: z.string(), type, label: z.string(), names: z.record(z.string(), z.number()) })),
  /** Each wording, the articles in which it is a name of this type, and the articles that have it at all. */
  wordings: z.array(z.tuple([type, z.string(), z.number(), z.number()])),
});

export interface Concept {
  readonly id: string;
  /** Its commonest name, normalised. */
  readonly key: string;
}

export interface Precedent {
  readonly type: EntityType;
  readonly named: number;
  readonly seen: number;
}

export interface Lexicon {
  /** The ontology concept of a normalised name, if the training articles agree on one. */
  readonly conceptOf: (type: EntityType, key: string) => Concept | undefined;
  /** How the training articles took a wording. */
  readonly precedentsOf: (wording: string) => readonly Precedent[];
}

const AGREEMENT = 0.7;
/** An ontology's own label counts for less than one article's usage. */
const LABEL_WEIGHT = 0.25;

/** Case is all that tells a short symbol from a word, as in "WAS" and "Large". */
const folded = (wording: string): string =>
  /^\p{L}{1,6}$/u.test(wording) ? wording : singular(wording.toLowerCase().replaceAll("-", " "));

export function parseLexicon(json: string): Lexicon {
  const { concepts, wordings } = lexiconFile.parse(JSON.parse(json));
  const uses = concepts.flatMap(({ id, type, label, names }) => {
    const weighted = [...Object.entries(names), [label, LABEL_WEIGHT] as const];
    const concept = { id, key: normaliseName(maxBy(weighted, ([, weight]) => weight)?.[0] ?? label, type) };
    return weighted.map(([name, weight]) => ({ name: `${type}:${normaliseName(name, type)}`, concept, weight }));
  });
  const byName = groupBy(uses, (use) => use.name);
  const precedents = groupBy(
    wordings.map(([type, wording, named, seen]) => ({ type, wording, named, seen })),
    ({ wording }) => folded(wording),
  );
  return {
    conceptOf: (type, key) => {
      const all = byName.get(`${type}:${key}`) ?? [];
      const weightOf = (group: typeof all): number => sumBy(group, (use) => use.weight);
      const best = maxBy(groupBy(all, (use) => use.concept).values(), weightOf) ?? [];
      return weightOf(best) >= AGREEMENT * weightOf(all) ? best[0]?.concept : undefined;
    },
    precedentsOf: (wording) => precedents.get(folded(wording)) ?? [],
  };
}
