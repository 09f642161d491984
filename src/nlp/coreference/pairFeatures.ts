import { groupBy, sumBy } from "../../paper/collections.js";
import type { Candidate } from "./describeCandidates.js";
import { scaled } from "./mentionFeatures.js";

/** How much sharing a term says, from 0 for one in every sentence of the paper to about 1. */
export function termRarity(candidates: readonly Candidate[]): (term: string) => number {
  const sentences = groupBy(candidates, (candidate) => candidate.sentence);
  const counts = new Map<string, number>();
  for (const group of sentences.values()) {
    for (const term of new Set(group.flatMap((candidate) => candidate.terms)))
      counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  // The added sentences keep a short text's terms from all looking common.
  return (term) => Math.log((sentences.size + 50) / (counts.get(term) ?? 1)) / 6;
}

/** One row for each antecedent on a shortlist, which is nearest first. */
export function pairFeatures(
  anaphor: Candidate,
  shortlist: readonly Candidate[],
  rarity: (term: string) => number,
): number[][] {
  const weight = sumBy(anaphor.terms, rarity);
  const nearer = { any: 0, spelled: 0, head: 0, agreeing: 0 };
  return shortlist.map((other) => {
    const shared = anaphor.terms.filter((term) => other.terms.includes(term));
    const [sharedWeight, otherWeight] = [sumBy(shared, rarity), sumBy(other.terms, rarity)];
    const sentences = anaphor.sentence - other.sentence;
    const same = (key: keyof Candidate): number => Number(anaphor[key] === other[key]);
    const clash = (key: "numerals" | "signs"): number[] => [
      Number(anaphor[key] !== "" && other[key] !== "" && anaphor[key] !== other[key]),
      Number((anaphor[key] === "") !== (other[key] === "")),
    ];
    const [ours, theirs] = [anaphor.name, other.name];
    const row = [
      ...(ours && theirs ? [1, Number(ours.type === theirs.type), Number(ours.entity === theirs.entity)] : [0, 0, 0]),
      same("verbatim"),
      same("exact"),
      same("loose"),
      same("spelled"),
      same("head"),
      same("plural"),
      same("form"),
      same("sentence"),
      same("paragraph"),
      Number(anaphor.terms[0] === other.terms[0]),
      Number(anaphor.terms.at(-1) === other.terms.at(-1)),
      Number(other.terms.includes(anaphor.head)),
      Number(anaphor.terms.includes(other.head)),
      Number(anaphor.loose === other.initials || anaphor.initials === other.loose),
      Number(other.spelled.endsWith(anaphor.spelled)),
      Number(anaphor.spelled.endsWith(other.spelled)),
      Number(other.spelled.startsWith(anaphor.spelled)),
      Number(anaphor.spelled.startsWith(other.spelled)),
      sharedWeight / (weight || 1),
      sharedWeight / (otherWeight || 1),
      Math.max(0, ...shared.map(rarity)),
      scaled(Math.max(0, weight - sharedWeight) * 4),
      scaled(Math.max(0, otherWeight - sharedWeight) * 4),
      ...clash("numerals"),
      ...clash("signs"),
      Number(other.last >= anaphor.first),
      Number(anaphor.first - other.last === 2),
      Number(sentences === 1),
      scaled(Math.min(sentences, 600)),
      scaled(Math.min(anaphor.paragraph - other.paragraph, 150)),
      scaled(Math.min(Math.abs(anaphor.first - other.last), 200)),
      scaled(nearer.any),
      scaled(nearer.spelled * 3),
      scaled(nearer.head * 3),
      scaled(nearer.agreeing),
    ];
    nearer.any += other.prior;
    nearer.spelled += same("spelled") * other.prior;
    nearer.head += same("head") * other.prior;
    nearer.agreeing += same("plural") * other.prior;
    return row;
  });
}
