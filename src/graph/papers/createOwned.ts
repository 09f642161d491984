import type { Run } from "../database.js";
import type { OwnedRows } from "./toRows.js";

/** A list for each field. The driver spends longer on the keys of thousands of maps than Neo4j does on storing them. */
function columns<Row>(rows: readonly Row[], ...fields: (keyof Row & string)[]): Record<string, unknown[]> {
  return Object.fromEntries(fields.map((field) => [field, rows.map((row) => row[field])]));
}

/** Creates a paper's sections, sentences, chains and mentions. Nodes find each other by position, and not in an index. */
export async function createOwned(run: Run, id: string, { sections, sentences, chains }: OwnedRows): Promise<void> {
  await run(
    `MATCH (p:Paper {id: $id}) UNWIND $sections AS row
    CREATE (p)-[:HAS_SECTION]->(n:Section) SET n = row {.id, .paperId, .name, .title, .kind, .start, .end}`,
    { id, sections },
  );
  await run(
    `UNWIND $sections AS row MATCH (parent:Section {id: row.parentId}) MATCH (n:Section {id: row.id})
    CREATE (parent)-[:HAS_SUBSECTION]->(n)`,
    { sections },
  );

  const unplaced = chains.flatMap(({ mentions }, chain) => mentions.map((mention) => ({ ...mention, chain })));
  const position = new Map(unplaced.map((mention, index) => [mention.id, index]));
  const links = unplaced.flatMap(({ antecedentId, sentenceDistance, confidence }, later) =>
    antecedentId === null ? [] : [{ later, earlier: position.get(antecedentId), sentenceDistance, confidence }],
  );
  await run(
    `MATCH (p:Paper {id: $id})
    CALL () {
      UNWIND range(0, size($s.id) - 1) AS i MATCH (section:Section {id: $s.sectionId[i]})
      CREATE (section)-[:HAS_SENTENCE]->(n:Sentence {id: $s.id[i], paperId: $id, index: i, text: $s.text[i],
        start: $s.start[i], end: $s.end[i], sectionKind: section.kind})
      WITH n ORDER BY i RETURN collect(n) AS sentences
    }
    CALL (p) {
      UNWIND range(0, size($c.id) - 1) AS i
      CREATE (p)-[:HAS_CHAIN]->(n:Chain {id: $c.id[i], paperId: $id, label: $c.label[i], size: $c.size[i],
        identity: $c.identity[i], key: $c.key[i], type: $c.type[i]})
      WITH n ORDER BY i RETURN collect(n) AS chains
    }
    CALL (sentences, chains) {
      UNWIND range(0, size($m.id) - 1) AS i WITH i, sentences[$m.sentenceIndex[i]] AS sentence, chains[$m.chain[i]] AS chain
      CREATE (sentence)-[:HAS_MENTION]->(n:Mention {id: $m.id[i], paperId: $id, text: $m.text[i], offsets: $m.offsets[i],
        kind: $m.kind[i], nameOffsets: $m.nameOffsets[i], sentenceIndex: $m.sentenceIndex[i],
        replacement: $m.replacement[i], entityConfidence: toFloat($m.entityConfidence[i]),
        sectionKind: $s.sectionKind[$m.sentenceIndex[i]]})-[:IN_CHAIN]->(chain)
      RETURN collect(n) AS mentions
    }
    UNWIND range(0, size($l.later) - 1) AS i WITH i, mentions[$l.later[i]] AS later, mentions[$l.earlier[i]] AS earlier
    CREATE (later)-[:ANTECEDENT {sentenceDistance: $l.sentenceDistance[i], confidence: toFloat($l.confidence[i])}]->(earlier)`,
    {
      id,
      s: columns(sentences, "id", "sectionId", "sectionKind", "text", "start", "end"),
      c: columns(
        chains.map((chain) => ({ ...chain, ...chain.names, size: chain.mentions.length })),
        ...(["id", "label", "size", "identity", "key", "type"] as const),
      ),
      m: columns(
        unplaced,
        ...(["id", "chain", "sentenceIndex", "text", "offsets", "kind", "nameOffsets"] as const),
        ...(["replacement", "entityConfidence"] as const),
      ),
      l: columns(links, "later", "earlier", "sentenceDistance", "confidence"),
    },
  );
}
