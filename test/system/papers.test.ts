import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { fakeService } from "../support/fakeService.js";
import { sharedNeo4j } from "../support/neo4j.js";
import { jats, LENS, PANCREAS, pdfOf, withId } from "../support/papers.js";
import { root, workbench } from "../support/processes.js";
import { snapshot } from "../support/snapshot.js";

const neo4j = sharedNeo4j();
const bench = workbench();
const pmc = fakeService();
const DOI = "10.5555/throughline.example.2";

let server, lens;
beforeAll(async () => {
  const sources = {
    THROUGHLINE_EUROPE_PMC_URL: `${pmc.url}/europe`,
    THROUGHLINE_EUTILS_URL: pmc.url,
    THROUGHLINE_ID_CONVERTER_URL: pmc.url,
  };
  server = await bench.serve({ ...neo4j.env, ...sources, THROUGHLINE_MAX_FILE_BYTES: "100000" }, ["examples"]);
  await server.untilSaid(/^2 ingested$/m);
  [, lens] = await server.untilSaid(/lens.txt\t(\S+)/);
});

const paper = async (id, fields) =>
  (await server.query(`query ($id: ID!) { paper(id: $id) { ${fields} } }`, { id })).paper;
const cli = (...args) => bench.run([...args, "--url", server.url]);

describe("reading", () => {
  test("a paper has its text, sections and sentences, under any spelling of its id", async () => {
    const found = await paper(
      `https://doi.org/${DOI.toUpperCase()}`,
      "id text sections { kind path } sentences { index text start end section { kind } }",
    );
    expect(found.id).toBe(`doi:${DOI}`);
    expect(found.sections).toContainEqual({
      kind: "CAPTION",
      path: ["Results", "PAX6 binds the glucagon promoter", "Figure 1"],
    });
    for (const [index, sentence] of found.sentences.entries())
      expect(sentence).toMatchObject({ index, text: found.text.slice(sentence.start, sentence.end) });
    expect(found.sentences.at(-1).section.kind).toBe("DISCUSSION");
  });

  test("the graph holds exactly what `resolve` finds", async () => {
    const { file, ...resolved } = JSON.parse(
      (await bench.run(["resolve", "--format", "json", "examples/made-up-lens.txt"])).stdout,
    );
    expect(file).toBe("examples/made-up-lens.txt");
    expect(JSON.parse((await cli("export", lens)).stdout)).toEqual(resolved);
  });

  test("the chain at a pronoun leads back to its name", async () => {
    const offset = LENS.indexOf("It is expressed");
    const { chainAt, mentionsAt } = await paper(
      lens,
      `chainAt(offset: ${offset + 1}) { label entity { id } }
      mentionsAt(offset: ${offset}) { kind spans { start end } sentenceDistance sentence { index } antecedent { text sentence { index } } pathToName { text } }`,
    );
    expect(chainAt).toEqual({ label: "Pax6", entity: { id: "PR:000012318" } });
    expect(mentionsAt).toEqual([
      {
        kind: "PRONOUN",
        spans: [{ start: offset, end: offset + 2 }],
        sentenceDistance: 1,
        sentence: { index: 4 },
        antecedent: { text: "Pax6", sentence: { index: 3 } },
        pathToName: [{ text: "Pax6" }],
      },
    ]);
    expect((await paper(lens, `chainAt(offset: ${LENS.length}) { id }`)).chainAt).toBeNull();
  });

  test("the graph has the documented shape, with whole numbers as integers", async () => {
    const [row] = await neo4j.cypher(
      `MATCH (p:Paper)-[:HAS_SECTION]->(:Section)-[:HAS_SENTENCE]->(s:Sentence)-[:HAS_MENTION]->(m:Mention)-[link:ANTECEDENT]->(:Mention),
        (p)-[:HAS_CHAIN]->(c:Chain)<-[:IN_CHAIN]-(m), (c)-[:REFERS_TO]->(:Entity {id: 'PR:000012318'})
      RETURN count(DISTINCT p) AS papers, collect(DISTINCT [valueType(s.index), valueType(link.sentenceDistance), valueType(link.confidence)]) AS types`,
    );
    expect(row).toEqual({ papers: 2, types: [["INTEGER NOT NULL", "INTEGER NOT NULL", "FLOAT NOT NULL"]] });
  });

  test.each(["chains", "mentions", "entities"])("paging through %s gives each item once", async (list) => {
    const whole = (await paper(lens, `${list}(first: 500) { totalCount nodes { id } }`))[list];
    const paged = [];
    for (
      let page = { pageInfo: { hasNextPage: true, endCursor: "" } };
      page.pageInfo.hasNextPage;
      paged.push(...page.edges.map((edge) => edge.node))
    ) {
      page = (
        await paper(
          lens,
          `${list}(first: 7, after: "${page.pageInfo.endCursor}") { edges { node { id } } pageInfo { hasNextPage endCursor } }`,
        )
      )[list];
    }
    expect(whole.totalCount).toBeGreaterThan(7);
    expect([paged, paged.length]).toEqual([whole.nodes, whole.totalCount]);
  });

  test("an unknown id gives null, and a bad page is an error", async () => {
    const unknown = ["paper", "chain", "mention", "entity", "job"].map((field) => `${field}(id: "' OR 1=1 //") { id }`);
    expect(Object.values(await server.query(`{ ${unknown.join(" ")} }`))).toEqual(Array(5).fill(null));
    await expect(server.query("{ papers(first: 501) { totalCount } }")).rejects.toThrow(
      /from 0 to 500.*BAD_USER_INPUT/,
    );
    await expect(server.query('{ papers(after: "x") { totalCount } }')).rejects.toThrow(/not a cursor.*BAD_USER_INPUT/);
  });

  const documented = [
    ...readFileSync(root("docs/queries.md"), "utf8").matchAll(/```graphql\n((?:query|mutation) (\w+)[^`]+)```/g),
  ];
  const EXPECTED = {
    MainChains: /"antecedent":\{"text":"Pax6"/,
    ChainAtOffset: /"label":"Pax6"/,
    FindEntity: /"synonyms":\["PAX6","Pax6"\]/,
    Mentions: /"text":"It".*"pathToName":\[\{"text":"Pax6"/,
    Papers: /"namedCount":[1-9]\d*,"anaphoricCount":[1-9].*Pax6 keeps.*Glucagon/,
    Passages: /"sentences":\[\{"text":"It does so by activating Sox2/,
    Neighbours: /"name":"(?:lens|eye)"\},"score":0\.\d+.*"sentences":\[\{/,
    Spread: /"from":1,"to":1,"count":[1-9].*"kind":"ABSTRACT"/,
    ResolvedText: /Pax6 is expressed in the lens throughout life, but Pax6's role/,
    Export: /<relation id=/,
    Ingest: /"status":"QUEUED"\},"userErrors":\[\]/,
  };
  test.each(documented.map(([, source, name]) => [name, source]))(
    "the documented %s gives its answer",
    async (name, source) => {
      const data = await server.query(source);
      expect(JSON.stringify(data)).toMatch(EXPECTED[name]);
      if (data.ingestPaper) await server.finished(data.ingestPaper.job.id);
    },
  );
});

describe("ingesting", () => {
  test("a paper sent twice leaves one copy", async () => {
    const before = await snapshot(neo4j);
    const again = await server.ingest({ base64: Buffer.from(PANCREAS.replaceAll("\n", "\r\n")).toString("base64") });
    expect(again).toMatchObject({
      status: "DONE",
      progress: 1,
      papers: [{ id: `doi:${DOI}` }],
      results: [{ outcome: "UNCHANGED" }],
    });
    expect(await snapshot(neo4j)).toEqual(before);
  });

  test("a changed paper replaces the old one, whole, and the same text brings the same ids back", async () => {
    const before = await snapshot(neo4j);
    await server.ingest({ text: jats("<p>Rhodopsin is a pigment.</p>", withId("doi", DOI)) });
    expect(await paper(DOI, "sentenceCount")).toEqual({ sentenceCount: 2 });
    await server.ingest({ text: PANCREAS });
    expect(await snapshot(neo4j)).toEqual(before);
  });

  test("copies that share any id become one paper, and an abstract never replaces a full text", async () => {
    const ingest = (body, ...ids) =>
      server.ingest({ text: jats(body, `${ids.join("")}<abstract><p>In short.</p></abstract>`) });
    await ingest("", withId("pmid", "11"));
    await ingest("<p>First.</p>", withId("pmc", "22"));
    await ingest("<p>Second.</p>", withId("pmid", "11"), withId("pmc", "22"));
    expect((await ingest("", withId("pmid", "11"))).results).toEqual([{ outcome: "UNCHANGED", error: null }]);
    expect(await paper("11", "id pmcid text")).toEqual({
      id: "pmcid:PMC22",
      pmcid: "PMC22",
      text: "A title\n\nIn short.\n\nSecond.",
    });
  });

  test.each([
    ["EMPTY_TEXT", { text: " " }],
    ["MALFORMED_XML", { text: PANCREAS.slice(0, 900) }],
    ["UNKNOWN_FORMAT", { base64: btoa("PK\x03\x04") }],
    ["FILE_TOO_LARGE", { text: "a".repeat(100_001) }],
    ["FILE_TOO_LARGE", { base64: "a".repeat(140_000) }],
    ["INVALID_INPUT", { base64: "It grew, and then it shrank." }],
    ["INVALID_IDENTIFIER", { identifier: "Pax6" }],
  ])("bad input gets %s, and nothing is stored", async (code, input) => {
    const count = () => neo4j.cypher("MATCH (n) RETURN count(n) AS nodes");
    const before = await count();
    expect(await server.submit(input)).toMatchObject({
      job: null,
      userErrors: [{ code, field: ["input", ...Object.keys(input)] }],
    });
    expect(await count()).toEqual(before);
  });

  test("each paper of a bulk mutation has its own outcome", async () => {
    const base64 = async (pages) => Buffer.from(await pdfOf(pages)).toString("base64");
    const inputs = [
      { text: "a", identifier: "1" },
      { base64: await base64([[]]) },
      { base64: await base64([[["Actin is a protein.", 60, 200]]]) },
      { text: `<pmc-articleset>${jats("<p>One.</p>")}<article><front/></article></pmc-articleset>` },
    ];
    const { ingestPapers } = await server.query(
      "mutation ($inputs: [IngestPaperInput!]!) { ingestPapers(inputs: $inputs) { job { id } userErrors { code field } } }",
      { inputs },
    );
    expect(ingestPapers[0].userErrors).toEqual([{ code: "INVALID_INPUT", field: ["inputs", "0"] }]);
    expect(await Promise.all(ingestPapers.slice(1).map(({ job }) => server.finished(job.id)))).toMatchObject([
      { status: "FAILED", attempts: 1, error: { code: "SCANNED_PDF" }, papers: [] },
      { status: "DONE", results: [{ outcome: "INGESTED" }] },
      { status: "DONE", results: [{ outcome: "INGESTED" }, { outcome: "FAILED", error: { code: "EMPTY_TEXT" } }] },
    ]);
    expect(await neo4j.cypher("MATCH (n:JobInput) RETURN n")).toEqual([]);
  });

  test("`ingest` reports each identifier of a list, and a rerun skips what is done", async () => {
    const answers = { 1: jats("<p>Fetched.</p>"), 2: "<article><front/></article>", 3: "<error/>" };
    pmc.answer = (url) =>
      url.pathname === "/efetch.fcgi"
        ? [200, `<pmc-articleset>${answers[url.searchParams.get("id")]}</pmc-articleset>`]
        : [404];
    const list = join(bench.folder(), "ids.csv");
    writeFileSync(list, '\ufeffPMCID\r\n"pmc1"\r\nPMC2,,\r\n,,\r\n\r\nPMC3;\r\nnonsense\r\n');
    const { code, stdout, stderr } = await cli("ingest", "--ids", list);
    expect(stdout.trim().split("\n").sort()).toEqual([
      "failed\tnonsense\tINVALID_IDENTIFIER",
      "ingested\tpmc1\tpmcid:PMC1",
      "not in PMC\tPMC3\tNOT_IN_PMC",
      "restricted\tPMC2\tRESTRICTED",
    ]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("PMC2: RESTRICTED: The publisher")]);
    pmc.requests.length = 0;
    expect(await cli("ingest", "PMC1")).toMatchObject({ code: 0, stdout: "unchanged\tPMC1\tpmcid:PMC1\n" });
    expect(pmc.requests).toEqual([]);
  });

  test.each(
    ["ACGT".repeat(2500), "β".repeat(4500), "'}) DETACH DELETE n // \" \\ $x"].map((token) => [
      token.slice(0, 8),
      token,
    ]),
  )("%s… is stored whole", async (_, token) => {
    const text = `The ${token} gene is in mice. We deleted the ${token} gene.`;
    const { papers } = await server.ingest({ text, title: token });
    expect((await paper(papers[0].id, "text")).text).toBe(text);
  });

  test("`export` writes brat's two files", async () => {
    const stem = join(bench.folder(), encodeURIComponent(DOI));
    expect((await cli("export", DOI, "--format", "brat", "--out", join(stem, ".."))).stdout).toBe(`${stem}.ann\n`);
    expect(readFileSync(`${stem}.ann`, "utf8")).toMatch(/\tGENE 20 24\tPAX6\n/);
    expect(readFileSync(`${stem}.txt`, "utf8").slice(20, 24)).toBe("PAX6");
  });

  test("deleting every paper leaves nothing behind", async () => {
    const remove = async (id) =>
      (await server.query("mutation ($id: ID!) { deletePaper(id: $id) { deletedId userErrors { code } } }", { id }))
        .deletePaper;
    for (const { id } of (await server.query("{ papers { nodes { id } } }")).papers.nodes)
      expect(await remove(id)).toEqual({ deletedId: id, userErrors: [] });
    expect(await remove(lens)).toEqual({ deletedId: null, userErrors: [{ code: "NOT_FOUND" }] });
    expect(await snapshot(neo4j)).toEqual({ nodes: [], relationships: [] });
  });
});
