import { createRequire } from "node:module";
import fc from "fast-check";
import driver from "neo4j-driver";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { migrate } from "../../src/graph/migrate.js";
import { deletePaper } from "../../src/graph/papers/deletePaper.js";
import { storeAnnotated } from "../support/annotatedPaper.js";
import { sharedNeo4j } from "../support/neo4j.js";
import { root } from "../support/processes.js";

// Node's own loader, so that this is the same copy of graphql that the built schema uses.
const require = createRequire(import.meta.url);
const { graphql } = require("graphql");
const schema = require(root("dist/server/buildSchema.js")).buildSchema();
const { createContext } = require(root("dist/resolvers/context.js"));

const neo4j = sharedNeo4j();
const profiler = driver.driver(neo4j.connection.uri, driver.auth.basic("neo4j", neo4j.connection.password));
beforeAll(() => migrate(neo4j.database));
afterAll(() => profiler.close());

/** The answer to a query, and the statements that it took. */
async function ask(source) {
  const statements = [];
  const read = (...statement) => (statements.push(statement), neo4j.database.read(...statement));
  const contextValue = createContext({ database: { read }, budget: { rows: 1e6, timeoutMs: 1e6 } });
  const { data, errors } = await graphql({ schema, source, contextValue });
  expect(errors).toBeUndefined();
  return { data, statements };
}

/** All the items of a connection, two at a time. `query` has PAGE where its arguments go. */
async function allPages(query, connectionOf) {
  const items = [];
  for (let after = null; ;) {
    const { data } = await ask(query.replace("PAGE", `first: 2, after: ${JSON.stringify(after)}`));
    const { nodes, pageInfo, totalCount } = connectionOf(data);
    items.push(...nodes);
    if (!pageInfo.hasNextPage) return (expect(items).toHaveLength(totalCount), items);
    after = pageInfo.endCursor;
  }
}
const page = (fields) => `{ totalCount pageInfo { hasNextPage endCursor } nodes { ${fields} } }`;

/** Each gene has a list of sentences. The first of them names it, and of the rest every third says "it". */
function storeGenes(title, sentencesOfGenes) {
  const genes = Object.entries(sentencesOfGenes).filter(([, sentences]) => sentences.length > 0);
  const lines = Array.from({ length: 30 }, () => `${title}: it, ${Object.keys(sentencesOfGenes).join(", ")}.`);
  const chains = genes.map(([gene, sentences]) => ({
    gene,
    mentions: sentences.map((sentence, index) => [sentence, index % 3 === 2 ? "it" : gene]),
  }));
  return storeAnnotated(neo4j.database, title, lines, chains);
}

describe("lists, beside a count by brute force", () => {
  const sentences = fc.subarray([...Array(30).keys()], { maxLength: 7 });
  const papers = fc.sample(fc.record({ Aaa: sentences, Bbb: sentences, Ccc: sentences }), { seed: 1, numRuns: 6 });
  const named = (list) => list.filter((_, index) => index % 3 !== 2);
  const sum = (valueOf) => papers.reduce((total, paper) => total + valueOf(paper), 0);
  const ids = [];
  beforeAll(async () => {
    const gone = await storeGenes("Gone", { Aaa: [1, 2, 3], Ddd: [2] });
    for (const [index, paper] of papers.entries()) ids.push(await storeGenes(`Paper ${index}`, paper));
    await storeGenes("Paper 0", { ...papers[0], Aaa: [4, 5, 6, 7] });
    await storeGenes("Paper 0", papers[0]);
    await deletePaper(neo4j.database, gone);
  });

  test("an entity's counts follow papers that are replaced and deleted", async () => {
    const found = await allPages(
      `{ entities(PAGE) ${page("name papers { totalCount } mentions(kinds: [NAME]) { totalCount }")} }`,
      (data) => data.entities,
    );
    const expected = ["Aaa", "Bbb", "Ccc"].map((name) => ({
      name,
      papers: { totalCount: sum((paper) => Number(paper[name].length > 0)) },
      mentions: { totalCount: sum((paper) => named(paper[name]).length) },
    }));
    expect(found).toEqual(expected.sort((a, b) => b.papers.totalCount - a.papers.totalCount));
  });

  test("pages of mentions merge the kinds in order, in all papers or in one", async () => {
    const mentions = (filter) =>
      allPages(`{ entity(id: "GENE:aaa") { mentions(PAGE ${filter}) ${page("id")} } }`, (data) => data.entity.mentions);
    const stored = await neo4j.cypher(
      "MATCH (n:Mention {entityId: 'GENE:aaa'}) RETURN n.id AS id, n.paperId AS paperId ORDER BY id",
    );
    const { paperId } = stored[stored.length >> 1];
    const idsOf = (list) => list.map(({ id }) => id);
    expect(idsOf(await mentions(""))).toEqual(idsOf(stored));
    expect(idsOf(await mentions(`paperId: "${paperId}"`))).toEqual(idsOf(stored.filter((n) => n.paperId === paperId)));
    expect(await mentions("kinds: [PHRASE, PHRASE]")).toHaveLength(sum(({ Aaa }) => Aaa.length - named(Aaa).length));
    expect(await mentions('paperId: "unknown"')).toEqual([]);
    expect(await mentions("kinds: []")).toEqual([]);
  });

  test.each([
    [0, 0],
    [2, 0],
    [3, 1],
    [50, 0.5],
  ])("neighbours and passages within %i sentences, from confidence %f", async (within, minConfidence) => {
    const counted = minConfidence === 1 ? named : (list) => list;
    const near = (ours, theirs) => counted(ours).filter((a) => counted(theirs).some((b) => Math.abs(a - b) <= within));
    const nearness = `within: ${within}, minConfidence: ${minConfidence}`;
    const { data } = await ask(
      `{ entity(id: "GENE:aaa") { neighbours(${nearness}) { nodes { entity { name } score sentenceCount } } } }`,
    );
    const shared = sum(({ Aaa, Bbb }) => Math.min(near(Aaa, Bbb).length, near(Bbb, Aaa).length));
    expect(data.entity.neighbours.nodes).toContainEqual({
      entity: { name: "Bbb" },
      score: (2 * shared) / sum(({ Aaa, Bbb }) => Aaa.length + Bbb.length),
      sentenceCount: sum(({ Aaa, Bbb }) => near(Aaa, Bbb).length),
    });

    const passages = await allPages(
      `{ entity(id: "GENE:aaa") { passagesWith(PAGE entityId: "GENE:bbb", ${nearness}) ${page("paper { id } sentences { index }")} } }`,
      (answer) => answer.entity.passagesWith,
    );
    const line = (id, ...ends) => `${id} ${100 + Math.min(...ends)} ${100 + Math.max(...ends)}`;
    const expected = papers.flatMap(({ Aaa, Bbb }, index) =>
      near(Aaa, Bbb).map((a) =>
        line(ids[index], a, counted(Bbb).toSorted((b, c) => Math.abs(a - b) - Math.abs(a - c))[0]),
      ),
    );
    expect(passages.map(({ paper, sentences }) => line(paper.id, ...sentences.map(({ index }) => index)))).toEqual(
      [...new Set(expected)].sort(),
    );
  });
});

describe("the work of a query", () => {
  const EVERYWHERE = [...Array(30).keys()];
  const grow = async (from, to) => {
    for (let index = from; index < to; index++) {
      await storeGenes(`Common ${index}`, { Eee: EVERYWHERE, Fff: EVERYWHERE, [`Own${index}x`]: [0] });
    }
  };
  const withIntegers = (parameters) =>
    JSON.parse(JSON.stringify(parameters), (_, value) => (Number.isInteger(value) ? BigInt(value) : value));
  const hitsOf = (step) => step.children.reduce((total, child) => total + hitsOf(child), step.dbHits);
  async function storeReads(query) {
    let total = 0;
    for (const [cypher, parameters] of (await ask(query)).statements) {
      total += hitsOf((await profiler.executeQuery(`PROFILE ${cypher}`, withIntegers(parameters))).summary.profile);
    }
    return total;
  }

  test("does not double, on a first page, when there are five times the papers", async () => {
    const eee = (fields) => `{ entity(id: "GENE:eee") { ${fields} } }`;
    await neo4j.empty();
    await grow(0, 3);
    const { data } = await ask("{ papers(first: 1) { nodes { id } } }");
    const queries = [
      "{ entities(first: 1) { totalCount nodes { papers { totalCount } } } }",
      "{ papers(first: 2) { nodes { chains(first: 1) { nodes { label } } mentions(first: 2) { nodes { text } } } } }",
      eee("mentions(first: 3) { nodes { text } }"),
      eee("mentions(kinds: [NAME]) { totalCount }"),
      eee("mentions(kinds: [PRONOUN]) { totalCount nodes { text } }"),
      eee(`mentions(paperId: "${data.papers.nodes[0].id}") { totalCount nodes { text } }`),
      eee('passagesWith(entityId: "GENE:fff", first: 3) { nodes { onlyByCoreference } }'),
      '{ entity(id: "GENE:own0x") { neighbours { nodes { score } } } }',
    ];
    const before = await Promise.all(queries.map(storeReads));
    await grow(3, 15);
    const after = await Promise.all(queries.map(storeReads));
    expect(queries.filter((_, index) => after[index] >= 2 * before[index])).toEqual([]);
  });

  test("takes no more statements for larger pages", async () => {
    const statements = async (first) => {
      const mentions = `mentions(first: ${first}) { totalCount nodes { sentence { text } paper { title } antecedent { text } } }`;
      const answer = await ask(`{
        papers(first: ${first}) { nodes { chains(first: ${first}) { nodes { entity { synonyms } ${mentions} } } } }
        entities(first: ${first}) { nodes { neighbours(first: ${first}) { nodes { evidence(first: 2) { nodes { sentences { text } } } } } } }
      }`);
      return answer.statements.length;
    };
    expect(await statements(10)).toBe(await statements(2));
  });

  test("is planned without a scan, even from statistics of a time when no mention had an entity", async () => {
    await grow(0, 1);
    const { statements } = await ask(`{
      entities(first: 1) { nodes { mentions(first: 3) { totalCount nodes { text } } } }
      papers { nodes { chains { nodes { label } } mentions { nodes { text } } } }
    }`);
    await neo4j.empty();
    await neo4j.cypher("UNWIND range(1, 2000) AS id CREATE (:Mention {id: toString(id), kind: 'NAME'})");
    await neo4j.cypher("CALL db.prepareForReplanning()");
    const operatorsOf = (step) => [step.operatorType, ...step.children.flatMap(operatorsOf)];
    for (const [cypher, parameters] of statements) {
      const { plan } = (await profiler.executeQuery(`EXPLAIN ${cypher}`, withIntegers(parameters))).summary;
      expect(operatorsOf(plan).join(), cypher).not.toContain("Scan");
    }
  });
});
