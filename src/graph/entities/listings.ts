import { ENTITY_TYPES } from "../../paper/annotations.js";
import { normaliseName, searchKey } from "../../paper/normaliseName.js";
import { descending, type Listing } from "../listing.js";
import { ROW, type EntityRow, type MentionRow, type PaperRow } from "../rows.js";

const OF_TYPE = "($filter.type IS NULL OR n.type = $filter.type)";
const BY_PAPERS = `${descending("COUNT { (n)<-[:DISCUSSES]-() }")} + n.id`;
const BY_MENTIONS = `${descending("(d.named + d.anaphoric)")} + n.id`;

export const entities: Listing<EntityRow> = {
  name: "entities",
  match: `MATCH (n:Entity) WHERE ${OF_TYPE}`,
  key: BY_PAPERS,
  row: ROW.Entity,
};

/** Whole names and ids come before prefixes. A dictionary's synonym counts even if no paper uses it. */
export const matchingEntities: Listing<EntityRow> = {
  name: "matchingEntities",
  match: `CALL {
      MATCH (a:Alias)-[:ALIAS_OF]->(n) WHERE a.key IN $filter.keys RETURN n, 0 AS rank
      UNION MATCH (n:Entity {id: $filter.text}) RETURN n, 0 AS rank
      UNION MATCH (entry:DictionaryEntry) WHERE entry.key IN $filter.keys AND EXISTS { (:Dictionary {load: entry.load}) }
        MATCH (n:Entity {id: entry.concept}) RETURN n, 0 AS rank
      UNION MATCH (a:Alias)-[:ALIAS_OF]->(n) WHERE a.search STARTS WITH $filter.prefix
        RETURN n, CASE a.search WHEN $filter.prefix THEN 0 ELSE 1 END AS rank
    }
    WITH n, min(rank) AS rank WHERE ${OF_TYPE}`,
  key: `toString(rank) + ${BY_PAPERS}`,
  row: ROW.Entity,
};

export function searchFilter(search: string): object {
  const text = search.trim().slice(0, 500);
  const ontologyId = text.replace(/^https?:\/\/purl\.obolibrary\.org\/obo\//, "").replace("_", ":");
  const keys = [
    ontologyId,
    ontologyId.toUpperCase(),
    ...ENTITY_TYPES.map((type) => `${type}:${normaliseName(text, type)}`),
  ];
  return { text, keys, prefix: searchKey(text) || null };
}

export const aliasesOfEntity: Listing<string> = {
  name: "aliasesOfEntity",
  match: "MATCH (:Entity {id: owner})<-[:ALIAS_OF]-(n {kind: $filter.kind})",
  key: `${descending("COUNT { (n)<-[:USES]-() }")} + n.text`,
  row: "n.text",
};

export const mentionsOfEntity: Listing<MentionRow> = {
  name: "mentionsOfEntity",
  match: `MATCH (n:Mention) WHERE n.entityId = owner AND n.id IS NOT NULL
    AND ($filter.paperId IS NULL OR n.paperId = $filter.paperId)
    AND ($filter.kinds IS NULL OR n.kind IN $filter.kinds)
    AND ($filter.sectionKinds IS NULL OR n.sectionKind IN $filter.sectionKinds)
    AND ($filter.minConfidence IS NULL OR n.entityConfidence >= $filter.minConfidence)`,
  key: "n.id",
  row: ROW.Mention,
};

export interface MentionCounts {
  readonly namedCount: number;
  readonly anaphoricCount: number;
}

const withCounts = (row: string): string => row.replace("{", "{namedCount: d.named, anaphoricCount: d.anaphoric, ");

export const papersOfEntity: Listing<PaperRow & MentionCounts> = {
  name: "papersOfEntity",
  match: "MATCH (:Entity {id: owner})<-[d:DISCUSSES]-(n)",
  key: BY_MENTIONS,
  row: withCounts(ROW.Paper),
};

export const entitiesOfPaper: Listing<EntityRow & MentionCounts> = {
  name: "entitiesOfPaper",
  match: `MATCH (:Paper {id: owner})-[d:DISCUSSES]->(n) WHERE ${OF_TYPE}`,
  key: BY_MENTIONS,
  row: withCounts(ROW.Entity),
};

/** Cypher for the sentences of a DISCUSSES relationship that reach a confidence. A name has confidence 1. */
const sentencesOf = (relationship: string, confidence = "$filter.minConfidence"): string =>
  `[i IN range(0, size(${relationship}.sentences) - 1) WHERE ${relationship}.confidences[i] >= ${confidence} | ${relationship}.sentences[i]]`;

export interface PassageRow {
  readonly paperId: string;
  readonly prefix: string;
  readonly from: number;
  readonly to: number;
  readonly onlyByCoreference: boolean;
}

/** Two entities as one owner, so that the evidence for a page of neighbours takes one statement. */
export const pairOf = (first: string, second: string): string => `${first}\n${second}`;

/** Each sentence about the first entity of a pair, with the nearest one about the second. */
export const passagesOfPair: Listing<PassageRow> = {
  name: "passagesOfPair",
  match: `MATCH (:Entity {id: split(owner, '\\n')[0]})<-[x:DISCUSSES]-(n)-[y:DISCUSSES]->(:Entity {id: split(owner, '\\n')[1]})
    WITH n, ${sentencesOf("x")} AS xs, ${sentencesOf("y")} AS ys, ${sentencesOf("x", "1")} AS namedXs, ${sentencesOf("y", "1")} AS namedYs
    UNWIND xs AS here
    WITH n, namedXs, namedYs, here,
      reduce(best = null, there IN ys | CASE WHEN best IS NULL OR abs(there - here) < abs(best - here) THEN there ELSE best END) AS there
    WHERE abs(there - here) <= $filter.within
    WITH DISTINCT n, namedXs, namedYs, CASE WHEN here < there THEN [here, there] ELSE [there, here] END AS ends`,
  key: "n.id + ' ' + toString(1000000000 + ends[0]) + toString(1000000000 + ends[1])",
  row: `{paperId: n.id, prefix: n.prefix, from: ends[0], to: ends[1], onlyByCoreference:
    none(a IN namedXs WHERE ends[0] - $filter.within <= a <= ends[1] + $filter.within AND any(b IN namedYs WHERE
      abs(a - b) <= $filter.within AND (a <= ends[1] OR b <= ends[1]) AND (a >= ends[0] OR b >= ends[0])))}`,
};

export interface NeighbourRow {
  readonly entity: EntityRow;
  readonly score: number;
  readonly sentenceCount: number;
  readonly paperCount: number;
}

/** Dice's coefficient: an entity that is everywhere, as "mouse" is, scores low however often it is near. */
export const neighboursOfEntity: Listing<NeighbourRow> = {
  name: "neighboursOfEntity",
  match: `MATCH (self:Entity {id: owner})
    WITH self, reduce(total = 0, count IN [(self)<-[x:DISCUSSES]-() | size(x.sentences)] | total + count) AS own
    MATCH (self)<-[x:DISCUSSES]-(p)
    WITH self, own, p, ${sentencesOf("x")} AS xs
    MATCH (p)-[y:DISCUSSES]->(n) WHERE n <> self AND ${OF_TYPE}
    WITH own, n, xs, ${sentencesOf("y")} AS ys
    WITH own, n, size([a IN xs WHERE any(b IN ys WHERE abs(a - b) <= $filter.within)]) AS ours,
      size([b IN ys WHERE any(a IN xs WHERE abs(a - b) <= $filter.within)]) AS theirs
    WHERE ours > 0
    WITH own, n, sum(ours) AS sentenceCount, sum(CASE WHEN ours < theirs THEN ours ELSE theirs END) AS shared, count(*) AS paperCount
    WITH n, sentenceCount, paperCount,
      2.0 * shared / reduce(total = own, count IN [(n)<-[y:DISCUSSES]-() | size(y.sentences)] | total + count) AS score`,
  key: `${descending("toInteger(score * 1000000000)")} + n.id`,
  row: `{entity: ${ROW.Entity}, score: score, sentenceCount: sentenceCount, paperCount: paperCount}`,
};
