import type { Listing } from "../listing.js";
import {
  ROW,
  type ChainRow,
  type MentionRow,
  type PaperRow,
  type Rows,
  type SectionRow,
  type SentenceRow,
} from "../rows.js";

/** What a paper owns is numbered in its id, so the order of ids is reading order, or rank for chains. */
function inIdOrder<Label extends keyof Rows>(name: string, label: Label, match: string): Listing<Rows[Label]> {
  return { name, match, key: "n.id", row: ROW[label] };
}

/** What a paper owns shares its prefix, so a page of it is one stretch of an index. */
function ownedByPaper<Label extends keyof Rows>(name: string, label: Label, where = "true"): Listing<Rows[Label]> {
  return inIdOrder(
    name,
    label,
    `CALL (owner) { MATCH (p:Paper {id: owner}) RETURN min(p.prefix) AS prefix }
    MATCH (n:${label}) USING INDEX SEEK n:${label}(id) WHERE n.id > prefix AND n.id < prefix + '~' AND ${where}`,
  );
}

export const papers: Listing<PaperRow> = inIdOrder(
  "papers",
  "Paper",
  `MATCH (n:Paper) WHERE $filter.search IS NULL OR toLower(n.title) CONTAINS toLower($filter.search)
    OR $filter.identifier IN [n.doi, n.pmid, n.pmcid]`,
);

export const paperByAnyId: Listing<PaperRow> = inIdOrder(
  "paperByAnyId",
  "Paper",
  "MATCH (n:Paper) WHERE n.doi = owner OR n.pmid = owner OR n.pmcid = owner",
);

export const textOfPaper: Listing<string> = {
  name: "textOfPaper",
  match: "MATCH (n:Paper {id: owner})",
  key: "n.id",
  row: "n.text",
};

export const sectionsOfPaper: Listing<SectionRow> = inIdOrder(
  "sectionsOfPaper",
  "Section",
  "MATCH (:Paper {id: owner})-[:HAS_SECTION]->(n)",
);

export const sentencesOfPaper: Listing<SentenceRow> = inIdOrder(
  "sentencesOfPaper",
  "Sentence",
  `MATCH (:Paper {id: owner})-[:HAS_SECTION]->()-[:HAS_SENTENCE]->(n)
  WHERE n.index >= coalesce($filter.from, 0) AND ($filter.to IS NULL OR n.index < $filter.to)`,
);

export const sentencesOfSection: Listing<SentenceRow> = inIdOrder(
  "sentencesOfSection",
  "Sentence",
  "MATCH (:Section {id: owner})-[:HAS_SENTENCE]->(n)",
);

export const chainsOfPaper: Listing<ChainRow> = ownedByPaper(
  "chainsOfPaper",
  "Chain",
  "($filter.minSize IS NULL OR n.size >= $filter.minSize)",
);

export const mentionsOfPaper: Listing<MentionRow> = ownedByPaper("mentionsOfPaper", "Mention");

export const mentionsOfChain: Listing<MentionRow> = inIdOrder(
  "mentionsOfChain",
  "Mention",
  `MATCH (:Chain {id: owner})<-[:IN_CHAIN]-(n)
  WHERE $filter.minConfidence IS NULL OR NOT EXISTS { (n)-[link:ANTECEDENT]->() WHERE link.confidence < $filter.minConfidence }`,
);

export const mentionsOfSentence: Listing<MentionRow> = inIdOrder(
  "mentionsOfSentence",
  "Mention",
  "MATCH (:Sentence {id: owner})-[:HAS_MENTION]->(n)",
);

export const replaceablesOfPaper: Listing<MentionRow> = ownedByPaper(
  "replaceablesOfPaper",
  "Mention",
  "n.replacement IS NOT NULL",
);

export const mentionsAtOffset: Listing<MentionRow> = inIdOrder(
  "mentionsAtOffset",
  "Mention",
  `MATCH (:Paper {id: owner})-[:HAS_SECTION]->()-[:HAS_SENTENCE]->(sentence)
  WHERE sentence.start <= $filter.offset < sentence.end
  MATCH (sentence)-[:HAS_MENTION]->(n)
  WHERE any(i IN range(0, size(n.offsets) - 1, 2) WHERE n.offsets[i] <= $filter.offset < n.offsets[i + 1])`,
);

/** Antecedents always come earlier, so the path in descending order of id is the path back. */
export const pathToName: Listing<MentionRow> = inIdOrder(
  "pathToName",
  "Mention",
  "MATCH (:Mention {id: owner}) ((later)-[:ANTECEDENT]->() WHERE later.kind <> 'NAME')+ (n)",
);

/** How many mentions have one value: a section's id, or a distance to the antecedent. */
export interface Tally<Value> {
  readonly value: Value;
  readonly count: number;
}

function tallies<Value>(name: string, match: string, value: string): Listing<Tally<Value>> {
  return {
    name,
    match: `${match} WITH ${value} AS n, count(*) AS count`,
    key: "toString(n)",
    row: "{value: n, count: count}",
  };
}

export const sectionTalliesOfPaper: Listing<Tally<string>> = tallies(
  "sectionTalliesOfPaper",
  "MATCH (:Paper {id: owner})-[:HAS_SECTION]->(section)-[:HAS_SENTENCE]->()-[:HAS_MENTION]->()",
  "section.id",
);

export const sectionTalliesOfChain: Listing<Tally<string>> = tallies(
  "sectionTalliesOfChain",
  "MATCH (:Chain {id: owner})<-[:IN_CHAIN]-()<-[:HAS_MENTION]-()<-[:HAS_SENTENCE]-(section)",
  "section.id",
);

export const distanceTalliesOfPaper: Listing<Tally<number>> = tallies(
  "distanceTalliesOfPaper",
  "MATCH (:Paper {id: owner})-[:HAS_CHAIN]->()<-[:IN_CHAIN]-()-[link:ANTECEDENT]->()",
  "link.sentenceDistance",
);

export const distanceTalliesOfChain: Listing<Tally<number>> = tallies(
  "distanceTalliesOfChain",
  "MATCH (:Chain {id: owner})<-[:IN_CHAIN]-()-[link:ANTECEDENT]->()",
  "link.sentenceDistance",
);
