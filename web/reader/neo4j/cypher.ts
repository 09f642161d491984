/**
 * A Cypher string. Backslashes are written by their code, since Cypher expands \u before it parses. So are & and #,
 * at which Neo4j Browser cuts a linked query short however they are encoded.
 */
function quote(text: string): string {
  const byCode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${text.replace(/["\\]/g, "\\$&").replace(/[\\&#]/g, byCode)}"`;
}

/** Neo4j Browser draws at most 300 nodes at first. */
export const chainQuery = (id: string): string => `MATCH (:Chain {id: ${quote(id)}})<-[:IN_CHAIN]-(mention)
OPTIONAL MATCH link = (mention)-[:ANTECEDENT]->()
RETURN mention, link ORDER BY mention.id LIMIT 300`;

export const entityQuery = (id: string): string =>
  `MATCH path = (:Paper)-[:HAS_CHAIN]->(chain)-[:REFERS_TO]->(:Entity {id: ${quote(id)}})
RETURN path ORDER BY chain.size DESC LIMIT 100`;
