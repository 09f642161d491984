/** JSON's escapes are all Cypher's too. Cypher expands \u before it parses, so a backslash is kept away from a u. */
const quote = (text: string): string => JSON.stringify(text).replaceAll("\\\\u", '\\\\" + "u');

/** Neo4j Browser draws at most 300 nodes at first. */
export const chainQuery = (id: string): string => `MATCH (:Chain {id: ${quote(id)}})<-[:IN_CHAIN]-(mention)
OPTIONAL MATCH link = (mention)-[:ANTECEDENT]->()
RETURN mention, link ORDER BY mention.id LIMIT 300`;

export const entityQuery = (id: string): string =>
  `MATCH path = (:Paper)-[:HAS_CHAIN]->(chain)-[:REFERS_TO]->(:Entity {id: ${quote(id)}})
RETURN path ORDER BY chain.size DESC LIMIT 100`;
