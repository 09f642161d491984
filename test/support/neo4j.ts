import { afterAll, beforeAll, inject } from "vitest";
import { connect } from "../../src/graph/database.js";

/** Call at the top of a file: its worker's Neo4j, emptied before its tests. `env` points a command at it. */
export function sharedNeo4j() {
  const connection = inject("neo4j")[process.env.VITEST_POOL_ID - 1];
  const shared = {
    connection,
    database: undefined,
    env: { NEO4J_URI: connection.uri, NEO4J_PASSWORD: connection.password },
    cypher: (statement, parameters) => shared.database.write(statement, parameters),
    empty: () => shared.cypher("MATCH (n) WHERE NOT n:Migration DETACH DELETE n"),
  };
  beforeAll(async () => {
    shared.database = await connect(connection);
    await shared.empty();
  });
  afterAll(() => shared.database.close());
  return shared;
}
