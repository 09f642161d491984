import { z } from "zod";
import { ENTITY_TYPES, type EntityType } from "../../paper/annotations.js";
import { groupBy, maxBy, sumBy } from "../../paper/collections.js";
import { normaliseName } from "../../paper/normaliseName.js";

/** Each concept of the training articles, with the number of articles that use each of its names. */
const concepts = z.array(
  z.object({ id: z.string(), type: z.enum(ENTITY_TYPES), label: z.string(), names: z.record(z.string(), z.number()) }),
);

export interface Concept {
  readonly id: string;
  /** Its commonest name, normalised. */
  readonly key: string;
}

/** The ontology concept of a normalised name, if the training articles agree on one. */
export type Lexicon = (type: EntityType, key: string) => Concept | undefined;

const AGREEMENT = 0.7;
/** An ontology's own label counts for less than one article's usage. */
const LABEL_WEIGHT = 0.25;

export function parseLexicon(json: string): Lexicon {
  const uses = concepts.parse(JSON.parse(json)).flatMap(({ id, type, label, names }) => {
    const weighted = [...Object.entries(names), [label, LABEL_WEIGHT] as const];
    const concept = { id, key: normaliseName(maxBy(weighted, ([, weight]) => weight)?.[0] ?? label, type) };
    return weighted.map(([name, weight]) => ({ name: `${type}:${normaliseName(name, type)}`, concept, weight }));
  });
  const byName = groupBy(uses, (use) => use.name);
  return (type, key) => {
    const all = byName.get(`${type}:${key}`) ?? [];
    const weightOf = (group: typeof all): number => sumBy(group, (use) => use.weight);
    const best = maxBy(groupBy(all, (use) => use.concept).values(), weightOf) ?? [];
    return weightOf(best) >= AGREEMENT * weightOf(all) ? best[0]?.concept : undefined;
  };
}
