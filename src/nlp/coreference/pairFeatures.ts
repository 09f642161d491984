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
  const rarities = new Map([...counts].map(([term, count]) => [term, Math.log((sentences.size + 50) / count) / 6]));
  return (term) => rarities.get(term) ?? 0;
}

/** One row for each antecedent on a shortlist, which is nearest first. */
export function pairFeatures(
  anaphor: Candidate,
  shortlist: readonly Candidate[],
  rarity: (term: string) => number,
): number[][] {
  const weightOf = (candidate: Candidate): number => sumBy(candidate.terms, rarity);
  const weight = weightOf(anaphor);
  const nearer = { any: 0, spelled: 0, head: 0, agreeing: 0 };
  return shortlist.map((other) => {
    const shared = anaphor.terms.filter((term) => other.terms.includes(term));
    const [sharedWeight, otherWeight] = [sumBy(shared, rarity), weightOf(other)];
    const sentences = anaphor.sentence - other.sentence;
    const [ours, theirs] = [anaphor.name, other.name];
    const row = [
      Number(ours !== undefined && theirs !== undefined),
      Number(ours !== undefined && ours.type === theirs?.type),
      Number(ours !== undefined && ours.entity === theirs?.entity),
      Number(anaphor.verbatim === other.verbatim),
      Number(anaphor.exact === other.exact),
      Number(anaphor.loose === other.loose),
      Number(anaphor.spelled === other.spelled),
      Number(anaphor.head === other.head),
      Number(anaphor.bag === other.bag),
      Number(anaphor.before === other.before),
      Number(anaphor.after === other.after),
      Number(anaphor.plural === other.plural),
      Number(anaphor.form === other.form),
      Number(anaphor.sentence === other.sentence),
      Number(anaphor.paragraph === other.paragraph),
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
      Number(anaphor.numerals !== "" && other.numerals !== "" && anaphor.numerals !== other.numerals),
      Number((anaphor.numerals === "") !== (other.numerals === "")),
      Number(anaphor.signs !== "" && other.signs !== "" && anaphor.signs !== other.signs),
      Number((anaphor.signs === "") !== (other.signs === "")),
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
    nearer.spelled += Number(anaphor.spelled === other.spelled) * other.prior;
    nearer.head += Number(anaphor.head === other.head) * other.prior;
    nearer.agreeing += Number(anaphor.plural === other.plural) * other.prior;
    return row;
  });
}
