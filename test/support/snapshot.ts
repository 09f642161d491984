/** All that papers have put in the graph, in a fixed order and without times. A failed job may keep its input. */
export async function snapshot(neo4j) {
  const nodes = await neo4j.cypher(
    `MATCH (n) WHERE NOT (n:Job OR n:Migration OR n:MigrationLock OR (n)<-[:HAS_INPUT]-(:Job {status: 'FAILED'}))
    RETURN labels(n)[0] AS label, n {.*, ingestedAt: null} AS properties ORDER BY label, n.id`,
  );
  const relationships = await neo4j.cypher(
    `MATCH (a)-[r]->(b) WHERE NOT a:Job
    RETURN type(r) AS type, a.id AS from, b.id AS to, properties(r) AS properties ORDER BY type, from, to`,
  );
  return { nodes, relationships };
}
