import { ENTITY_TYPES } from "../../paper/annotations.js";
import { at, groupBy, sumBy } from "../../paper/collections.js";
import { indicesOf, logit, scoreOf, type EncodedWord } from "../encode.js";
import { isJoined } from "../findAbbreviations.js";
import { FORMS, type Candidate } from "./describeCandidates.js";

const LABELS = ["chain", "markable", "nonreferential", "NP", "NML", ...ENTITY_TYPES];
const SPELLINGS = ["exact", "loose", "spelled", "head", "bag"] as const;

export const scaled = (count: number): number => Math.log1p(count) / 3;
const odds = (probability: number): number => Math.max(-8, Math.min(8, logit(probability))) / 4;

/**
 * What the whole paper says of each candidate. Only a phrase that recurs is in a chain, so the
 * evidence is how its wording fares elsewhere, and how the spans that compete with it fare.
 */
export function mentionFeatures(
  words: readonly EncodedWord[],
  candidates: readonly Candidate[],
  rarity: (term: string) => number,
): number[][] {
  const recurrence = SPELLINGS.map((spelling) => recurrenceOf(candidates, spelling));
  const support = (candidate: Candidate): number => at(at(at(recurrence, 1), candidate.index), 1);
  const bySentence = groupBy(candidates, (candidate) => candidate.sentence);
  const place = new Map([...bySentence.values()].flatMap((group) => group.map((one, index) => [one, index] as const)));
  return candidates.map((candidate) => {
    const { first, last, index } = candidate;
    const position = place.get(candidate) ?? 0;
    const around = (bySentence.get(candidate.sentence) ?? []).slice(Math.max(0, position - 40), position + 40);
    const rivals = around.filter((other) => other !== candidate && other.first <= last && other.last >= first);
    const strongest = (isRival: (other: Candidate) => boolean): number[] => {
      let [prior, supported] = [0, 0];
      for (const other of rivals) {
        if (isRival(other)) [prior, supported] = [Math.max(prior, other.prior), Math.max(supported, support(other))];
      }
      return [prior, supported];
    };
    return ([] as number[]).concat(
      odds(candidate.prior),
      candidate.prior,
      LABELS.map((label) => odds(scoreOf(candidate, label))),
      FORMS.map((form) => Number(candidate.form === form)),
      ENTITY_TYPES.map((type) => Number(candidate.name?.type === type)),
      Number(candidate.plural),
      Number(candidate.pieces.length > 1),
      Number(candidate.headWord < last),
      Number(isJoined(words, first)),
      Number(words[first - 1]?.text === "(" && words[last + 1]?.text === ")"),
      Number(words[last + 1]?.text === "("),
      Number(words[first - 1]?.paragraph !== candidate.paragraph && words[last + 1]?.paragraph !== candidate.paragraph),
      scaled(last - first),
      scaled(Math.min(words.length, 15_000)) - 2,
      first / words.length,
      Math.max(0, ...candidate.terms.map(rarity)),
      sumBy(candidate.terms, rarity) / (candidate.terms.length || 1),
      ...recurrence.map((features) => at(features, index)),
      strongest((other) => other.last === last && other.first < first),
      strongest((other) => other.last === last && other.first > first),
      strongest((other) => other.first === first && other.last > last),
      strongest((other) => other.first === first && other.last < last),
      strongest((other) => other.first < first && other.last > last),
      strongest((other) => other.headWord === candidate.headWord),
      strongest((other) => crosses(other, candidate)),
    );
  });
}

export function crosses(a: Candidate, b: Candidate): boolean {
  return (
    (a.first < b.first && b.first <= a.last && a.last < b.last) ||
    (b.first < a.first && a.first <= b.last && b.last < a.last)
  );
}

/** For each candidate, how often and how strongly its spelling occurs at other places. */
function recurrenceOf(candidates: readonly Candidate[], spelling: (typeof SPELLINGS)[number]): number[][] {
  const features: number[][] = [];
  for (const group of groupBy(candidates, (candidate) => candidate[spelling]).values()) {
    // "the gene" and "gene" at one place are one occurrence, and must not vouch for each other.
    const places = [...groupBy(group, (candidate) => candidate.headWord).values()].map((members) => ({
      members,
      prior: Math.max(...members.map((member) => member.prior)),
      chained: Math.max(...members.map((member) => scoreOf(member, "chain"))),
      // A modifier, as in "Pax6 expression", is a mention only if it is also a noun phrase somewhere.
      alone: Math.max(...members.map((member) => member.prior * scoreOf(member, "NP"))),
    }));
    const total = sumBy(places, (place) => place.prior);
    const [chained, alone] = [sumBy(places, (place) => place.chained), sumBy(places, (place) => place.alone)];
    const [best, second] = places.toSorted((a, b) => b.prior - a.prior);
    let before = 0;
    places.forEach((place, position) => {
      const [others, elsewhere] = [places.length - 1, Math.max(0, total - place.prior)];
      const strongest = (place === best ? second : best)?.prior ?? 0;
      const row = [
        scaled(others),
        scaled(elsewhere),
        elsewhere / Math.max(1, others),
        strongest,
        (chained - place.chained) / Math.max(1, others),
        scaled(Math.max(0, alone - place.alone) * 3),
        scaled(before),
        Number(position === 0),
      ];
      for (const member of place.members) features[member.index] = row;
      before += place.prior;
    });
  }
  return features;
}

/** For each candidate, the vectors of its first word, its head and its last word, and the mean of all its words. */
export function mentionVectors(words: readonly EncodedWord[], candidates: readonly Candidate[]): Float32Array {
  const size = words[0]?.vector.length ?? 0;
  const vectors = new Float32Array(candidates.length * 4 * size);
  candidates.forEach((candidate, row) => {
    [candidate.first, candidate.headWord, candidate.last].forEach((word, part) => {
      vectors.set(at(words, word).vector, (4 * row + part) * size);
    });
    const mean = vectors.subarray((4 * row + 3) * size, (4 * row + 4) * size);
    const indices = indicesOf(candidate.pieces);
    for (const index of indices) addScaled(mean, at(words, index).vector, 1 / indices.length);
  });
  return vectors;
}

function addScaled(total: Float32Array, vector: Float32Array, scale: number): void {
  for (let column = 0; column < total.length; column++)
    total[column] = (total[column] ?? 0) + (vector[column] ?? 0) * scale;
}
