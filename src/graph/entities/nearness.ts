import { descending, type Listing } from "../listing.js";
import { ROW, type EntityRow } from "../rows.js";
import { OF_TYPE } from "./listings.js";

/** Cypher for the sentences of a DISCUSSES relationship that reach a confidence. A name has confidence 1. */
const sentencesOf = (relationship: string, confidence = "$filter.minConfidence"): string =>
  `CASE ${confidence} WHEN 0 THEN ${relationship}.sentences ELSE [i IN range(0, size(${relationship}.sentences) - 1)
    WHERE ${relationship}.confidences[i] >= ${confidence} | ${relationship}.sentences[i]] END`;

export interface PassageRow {
  readonly paperId: string;
  readonly prefix: string;
  readonly from: number;
  readonly to: number;
  readonly onlyByCoreference: boolean;
}

/** Two entities as one owner, so that the evidence for a page of neighbours takes one statement. */
export const pairOf = (first: string, second: string): string => `${first}\n${second}`;

/**
 * Each sentence about the first entity of a pair, with the nearest one about the second. The papers that have both
 * are sorted before any is opened, so a page opens only as many as it needs.
 */
export const passagesOfPair: Listing<PassageRow> = {
  name: "passagesOfPair",
  match: `MATCH (:Entity {id: split(owner, '\\n')[0]})<-[x:DISCUSSES]-(n)-[y:DISCUSSES]->(:Entity {id: split(owner, '\\n')[1]})
    USING JOIN ON n
    WITH n, x, y, n.id + ' ' AS paper ORDER BY paper WHERE paper + '~' > $after
    WITH n, x, y, paper, ${sentencesOf("x")} AS xs, ${sentencesOf("y")} AS ys
    WITH n, x, y, paper, COLLECT {
      UNWIND xs AS here
      WITH here, reduce(best = null, there IN [i IN range(here - $filter.within, here + $filter.within) WHERE i IN ys] |
        CASE WHEN best IS NULL OR abs(there - here) < abs(best - here) THEN there ELSE best END) AS there
      WHERE there IS NOT NULL
      RETURN DISTINCT CASE WHEN here < there THEN [here, there] ELSE [there, here] END
    } AS passages WHERE passages <> []
    WITH n, paper, passages, ${sentencesOf("x", "1")} AS namedXs, ${sentencesOf("y", "1")} AS namedYs
    UNWIND passages AS ends`,
  key: "paper + toString(1000000000 + ends[0]) + toString(1000000000 + ends[1])",
  order: "paper, key",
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

/**
 * Dice's coefficient: an entity that is everywhere, as "mouse" is, scores low however often it is near.
 *
 * Comparing each sentence of ours with each of theirs would be quadratic. So each paper gets a table, in which
 * `before[b]` counts ours that are too early for sentence b, and `before[b + width]` those that are not too late.
 */
export const neighboursOfEntity: Listing<NeighbourRow> = {
  name: "neighboursOfEntity",
  match: `MATCH (self:Entity {id: owner})<-[x:DISCUSSES]-(p)
    WITH self, p, 2 * $filter.within + 1 AS width, [a IN ${sentencesOf("x")} | a + $filter.within] AS xs
    WITH self, p, width, toIntegerList([-1] + xs + [p.sentenceCount + width]) AS edges
    WITH self, p, width, COLLECT {
      UNWIND range(0, size(edges) - 2) AS passed UNWIND range(edges[passed] + 1, edges[passed + 1]) AS i
      RETURN passed ORDER BY i
    } AS before
    MATCH (p)-[y:DISCUSSES]->(n) WHERE n <> self AND ${OF_TYPE}
    WITH self, n, width, before, [b IN ${sentencesOf("y")} WHERE before[b + width] > before[b]] AS ys
    WHERE ys <> []
    WITH self, n, size(ys) AS theirs, reduce(total = 0, k IN range(0, size(ys) - 1) | total + before[ys[k] + width] -
      before[CASE WHEN k > 0 AND ys[k - 1] + width > ys[k] THEN ys[k - 1] + width ELSE ys[k] END]) AS ours
    WITH self, n, sum(ours) AS sentenceCount, sum(CASE WHEN ours < theirs THEN ours ELSE theirs END) AS shared, count(*) AS paperCount
    WITH n, sentenceCount, paperCount, 2.0 * shared / (self.sentenceCount + n.sentenceCount) AS score`,
  key: `${descending("toInteger(score * 1000000000)")} + n.id`,
  row: `{entity: ${ROW.Entity}, score: score, sentenceCount: sentenceCount, paperCount: paperCount}`,
};
