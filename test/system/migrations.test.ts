import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { relinkPapers } from "../../src/graph/entities/relinkPapers.js";
import { migrate, readMigrations } from "../../src/graph/migrate.js";
import { sharedNeo4j } from "../support/neo4j.js";
import { root, workbench } from "../support/processes.js";

const neo4j = sharedNeo4j();
const bench = workbench();
const shipped = await readMigrations();

beforeEach(async () => {
  await neo4j.cypher("MATCH (n) DETACH DELETE n");
  for (const { name } of await neo4j.cypher("SHOW CONSTRAINTS")) await neo4j.cypher(`DROP CONSTRAINT ${name}`);
  for (const { name } of await neo4j.cypher("SHOW RANGE INDEXES")) await neo4j.cypher(`DROP INDEX ${name}`);
});

test("two processes at once apply each migration once, and a later run applies none", async () => {
  const runs = await Promise.all([bench.run(["migrate"], neo4j.env), bench.run(["migrate"], neo4j.env)]);
  expect(runs.map((run) => run.stdout).sort()).toEqual([
    shipped.map(({ name }) => `Applied ${name}\n`).join(""),
    "The database is up to date.\n",
  ]);
  expect(await migrate(neo4j.database)).toEqual([]);
});

test("a newer database and an edited migration are refused", async () => {
  await migrate(neo4j.database, [
    ...shipped,
    { version: 9999, name: "9999-later.cypher", checksum: "", statements: [] },
  ]);
  expect(await bench.run(["serve", "--port", "0"], neo4j.env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The database is newer.*9999-later/),
  });
  await neo4j.cypher("MATCH (m:Migration {version: 9999}) DELETE m");
  await expect(migrate(neo4j.database, shipped.with(0, { ...shipped[0], checksum: "edited" }))).rejects.toThrow(
    /0001-papers.cypher has changed/,
  );
});

// A fixture is a graph as its format stored it, with the answers that it gave then. It is never written again.
test.each([1, 2])("a database in format %i opens with every paper whole", async (format) => {
  const { migrations, nodes, relationships, query, answer } = JSON.parse(
    readFileSync(root(`test/fixtures/format-${format}.json`), "utf8"),
  );
  const asApplied = migrations.map((applied, index) => ({ ...shipped[index], ...applied }));
  await migrate(neo4j.database, asApplied);
  await neo4j.cypher("UNWIND $nodes AS node CREATE (n:$(node.label)) SET n = node.properties", { nodes });
  await neo4j.cypher("MATCH (p:Paper) SET p.ingestedAt = datetime()");
  await neo4j.cypher(
    `MATCH (a) WHERE a.id IS :: STRING NOT NULL
    UNWIND coalesce($outgoing[a.id], []) AS row MATCH (b:Section|Sentence|Mention|Chain|Entity|Alias {id: row.to})
    CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties`,
    {
      outgoing: Object.fromEntries(
        nodes.map(({ properties: { id } }) => [id, relationships.filter((one) => one.from === id)]),
      ),
    },
  );
  const server = await bench.serve(neo4j.env);
  expect(answer.papers.nodes).toHaveLength(2);
  expect(await server.query(query)).toEqual(answer);

  // Migrated entities, with their counts, are those that today's code would make from the same papers.
  const entities = () => neo4j.cypher("MATCH (e:Entity) RETURN properties(e) AS entity ORDER BY e.id");
  const migrated = await entities();
  await neo4j.cypher("MATCH (p:Paper) SET p.linkedWith = ['stale']");
  await neo4j.cypher("MATCH (n:Entity|Alias) DETACH DELETE n");
  await relinkPapers(neo4j.database);
  expect(migrated).toEqual(await entities());
});
