import { ENTITY_TYPES } from "../../paper/annotations.js";
import { at, groupBy, sumBy } from "../../paper/collections.js";
import { indicesOf, logit, scoreOf, type EncodedWord } from "../encode.js";
import { isJoined } from "../findAbbreviations.js";
import { FORMS, type Candidate } from "./describeCandidates.js";

const LABELS = ["chain", "markable", "nonreferential", "NP", "NML", ...ENTITY_TYPES];
const SPELLINGS = ["exact", "loose", "spelled", "head"] as const;

export const scaled = (count: number): number => Math.log1p(count) / 3;
const odds = (probability: number): number => Math.max(-8, Math.min(8, logit(probability))) / 4;

/**
 * What the whole paper says of each candidate. Only a phrase that recurs is in a chain, so the
 * evidence is how its wording fares elsewhere, and how the spans that compete with it fare.
 */
export function mentionFeatures(words: readonly EncodedWord[], candidates: readonly Candidate[]): number[][] {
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
      const found = rivals.filter(isRival);
      return [Math.max(0, ...found.map((other) => other.prior)), Math.max(0, ...found.map(support))];
    };
    return [
      odds(candidate.prior),
      candidate.prior,
      ...LABELS.map((label) => odds(scoreOf(candidate, label))),
      ...FORMS.map((form) => Number(candidate.form === form)),
      ...ENTITY_TYPES.map((type) => Number(candidate.name?.type === type)),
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
      ...recurrence.flatMap((features) => at(features, index)),
      ...strongest((other) => other.last === last && other.first < first),
      ...strongest((other) => other.last === last && other.first > first),
      ...strongest((other) => other.first === first && other.last > last),
      ...strongest((other) => other.first === first && other.last < last),
      ...strongest((other) => other.first < first && other.last > last),
      ...strongest((other) => other.headWord === candidate.headWord),
      ...strongest((other) => crosses(other, candidate)),
    ];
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
    }));
    const total = sumBy(places, (place) => place.prior);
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
        scaled(before),
        Number(position === 0),
      ];
      for (const member of place.members) features[member.index] = row;
      before += place.prior;
    });
  }
  return features;
}

/** For each candidate, the vectors of its first word, of its head, and the mean of all its words. */
export function mentionVectors(words: readonly EncodedWord[], candidates: readonly Candidate[]): Float32Array {
  const size = words[0]?.vector.length ?? 0;
  const vectors = new Float32Array(candidates.length * 3 * size);
  candidates.forEach((candidate, row) => {
    vectors.set(at(words, candidate.first).vector, 3 * row * size);
    vectors.set(at(words, candidate.headWord).vector, (3 * row + 1) * size);
    const mean = vectors.subarray((3 * row + 2) * size, (3 * row + 3) * size);
    const indices = indicesOf(candidate.pieces);
    for (const index of indices) {
      const { vector } = at(words, index);
      for (let column = 0; column < size; column++) {
        mean[column] = (mean[column] ?? 0) + (vector[column] ?? 0) / indices.length;
      }
    }
  });
  return vectors;
}
