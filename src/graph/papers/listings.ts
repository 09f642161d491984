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

const PAPER_MENTIONS = "MATCH (:Paper {id: owner})-[:HAS_CHAIN]->(chain)<-[:IN_CHAIN]-(n)";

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

export const chainsOfPaper: Listing<ChainRow> = inIdOrder(
  "chainsOfPaper",
  "Chain",
  "MATCH (:Paper {id: owner})-[:HAS_CHAIN]->(n) WHERE n.size >= coalesce($filter.minSize, 1)",
);

export const mentionsOfPaper: Listing<MentionRow> = inIdOrder("mentionsOfPaper", "Mention", PAPER_MENTIONS);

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

export const replaceablesOfPaper: Listing<MentionRow> = inIdOrder(
  "replaceablesOfPaper",
  "Mention",
  `${PAPER_MENTIONS} WHERE n.replacement IS NOT NULL`,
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

export interface Placement {
  readonly sectionId: string;
  readonly sentenceDistance: number | null;
}

const PLACEMENT = `{sectionId: [(n)<-[:HAS_MENTION]-()<-[:HAS_SENTENCE]-(section) | section.id][0],
  sentenceDistance: [(n)-[link:ANTECEDENT]->() | link.sentenceDistance][0]}`;

export const placementsOfPaper: Listing<Placement> = {
  name: "placementsOfPaper",
  match: PAPER_MENTIONS,
  key: "n.id",
  row: PLACEMENT,
};
export const placementsOfChain: Listing<Placement> = {
  name: "placementsOfChain",
  match: mentionsOfChain.match,
  key: "n.id",
  row: PLACEMENT,
};
