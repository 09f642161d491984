import { ENTITY_TYPES, MENTION_KINDS } from "../../paper/annotations.js";
import { normaliseName, searchKey } from "../../paper/normaliseName.js";
import { COUNT_AT_CURSOR, descending, type Listing } from "../listing.js";
import { ROW, type EntityRow, type MentionRow, type PaperRow } from "../rows.js";

export const OF_TYPE = "($filter.type IS NULL OR n.type = $filter.type)";
const BY_PAPERS = `${descending("n.paperCount")} + n.id`;
const BY_MENTIONS = `${descending("(d.named + d.anaphoric)")} + n.id`;

export const entities: Listing<EntityRow> = {
  name: "entities",
  match: `MATCH (n:Entity) USING INDEX SEEK n:Entity(paperCount) WHERE n.paperCount <= ${COUNT_AT_CURSOR} AND ${OF_TYPE}`,
  key: BY_PAPERS,
  order: "n.paperCount DESC, key",
  row: ROW.Entity,
  count: `RETURN CASE WHEN $filter.type IS NULL THEN COUNT { (:Entity) }
    ELSE COUNT { (:Entity {type: $filter.type}) } END AS value`,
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

/** A paper's mentions have ids that start with its prefix. No id starts with "?", and every id with "". */
const EACH_KIND = `WITH owner, CASE WHEN $filter.paperId IS NULL THEN ''
    ELSE coalesce(COLLECT { MATCH (p:Paper {id: $filter.paperId}) RETURN p.prefix }[0], '?') END AS prefix
  UNWIND [kind IN ${JSON.stringify(MENTION_KINDS)} WHERE $filter.kinds IS NULL OR kind IN $filter.kinds] AS kind`;
/** Without SEEK, stale statistics can make the planner read the whole index. */
const MENTIONS_OF_KIND = `MATCH (n:Mention) USING INDEX SEEK n:Mention(entityId, kind, id)
  WHERE n.entityId = owner AND n.kind = kind AND n.id > $after AND n.id > prefix AND n.id < prefix + '~'
    AND ($filter.sectionKinds IS NULL OR n.sectionKind IN $filter.sectionKinds)
    AND ($filter.minConfidence IS NULL OR n.entityConfidence >= $filter.minConfidence)`;

/** The index gives a page of each kind. Nearly all mentions are names, whose confidence is 1 and whose count is stored. */
export const mentionsOfEntity: Listing<MentionRow> = {
  name: "mentionsOfEntity",
  match: `${EACH_KIND}
    CALL (owner, prefix, kind) { ${MENTIONS_OF_KIND} RETURN n ORDER BY n.entityId, n.kind, n.id LIMIT $limit }`,
  key: "n.id",
  row: ROW.Mention,
  count: `${EACH_KIND} MATCH (e:Entity {id: owner})
    RETURN sum(CASE WHEN kind = 'NAME' AND prefix = '' AND $filter.sectionKinds IS NULL THEN e.namedCount
      ELSE COUNT { ${MENTIONS_OF_KIND} } END) AS value`,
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
  count: "MATCH (e:Entity {id: owner}) RETURN sum(e.paperCount) AS value",
};

export const entitiesOfPaper: Listing<EntityRow & MentionCounts> = {
  name: "entitiesOfPaper",
  match: `MATCH (:Paper {id: owner})-[d:DISCUSSES]->(n) WHERE ${OF_TYPE}`,
  key: BY_MENTIONS,
  row: withCounts(ROW.Entity),
};
