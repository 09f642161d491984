import { append, groupBy, sumBy } from "../../paper/collections.js";
import type { Candidate } from "./describeCandidates.js";

/** A candidate with at least this prior is offered to mentions that do not repeat its wording. */
const LIKELY = 0.2;
const MAIN_TOPICS = 6;

/**
 * For each candidate, the earlier ones that could be its antecedent, nearest first. They come from
 * indexes over the whole paper, so distance is no bar, yet each list has a bounded length.
 */
export function shortlistAntecedents(
  candidates: readonly Candidate[],
  rarity: (term: string) => number,
): Candidate[][] {
  const earlier = new Map<string, Candidate[]>();
  const topics = mainTopics(candidates);
  return candidates.map((candidate) => {
    const { form, exact, loose, spelled, bag, head, initials, terms, prior, name } = candidate;
    const shortlist = new Set<Candidate>();
    const offer = (key: string, count: number): void => {
      const found = earlier.get(key) ?? [];
      for (const other of [...found.slice(-count), ...found.slice(0, key === "any" ? 0 : 1)]) shortlist.add(other);
    };
    const pointsBack = form === "pronoun" || form === "demonstrative" || form === "definite";
    offer(`exact ${exact}`, 3);
    offer(`loose ${loose}`, 3);
    offer(`spelled ${spelled}`, 4);
    offer(`bag ${bag}`, 2);
    offer(`initials ${loose}`, 2);
    if (initials.length > 1) offer(`spelled ${initials}`, 2);
    if (prior >= LIKELY / 4 || pointsBack) {
      offer("any", form === "definite" ? 14 : pointsBack ? 28 : 5);
      offer(`head ${head}`, 7);
      if (name) offer(`entity ${name.entity}`, 2);
      for (const term of terms.toSorted((a, b) => rarity(b) - rarity(a)).slice(0, 3)) offer(`term ${term}`, 3);
      if (pointsBack) for (const topic of topics) offer(`spelled ${topic}`, 1);
    }

    const keys = [`exact ${exact}`, `loose ${loose}`];
    if (prior >= LIKELY)
      keys.push("any", `spelled ${spelled}`, `bag ${bag}`, `head ${head}`, ...terms.map((term) => `term ${term}`));
    if (prior >= LIKELY && initials.length > 1) keys.push(`initials ${initials}`);
    if (prior >= LIKELY && name) keys.push(`entity ${name.entity}`);
    for (const key of keys) append(earlier, key, candidate);
    return [...shortlist].filter((other) => canLink(candidate, other)).sort((a, b) => b.index - a.index);
  });
}

function canLink(anaphor: Candidate, antecedent: Candidate): boolean {
  // Only a pronoun may point at a pronoun, so that one wrong "it" cannot fuse two named chains.
  if (anaphor.form === "pronoun") return true;
  return antecedent.form !== "pronoun" && antecedent.last < anaphor.first;
}

function mainTopics(candidates: readonly Candidate[]): string[] {
  const nouns = candidates.filter((candidate) => candidate.form !== "pronoun");
  return [...groupBy(nouns, (candidate) => candidate.spelled)]
    .map(([spelled, group]) => ({ spelled, weight: sumBy(group, (candidate) => candidate.prior) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAIN_TOPICS)
    .map((topic) => topic.spelled);
}
