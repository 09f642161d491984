import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { sharedNeo4j } from "../support/neo4j.js";
import { workbench } from "../support/processes.js";
import { snapshot } from "../support/snapshot.js";

const neo4j = sharedNeo4j();
const bench = workbench();

const PAPERS = [
  "Abstract\n\nPax6 is a transcription factor. It is expressed in the retina. The weather was fine.\n\nPax6 is old. It binds Sox2 in mice.\n\nMethods\n\nWe purified Pax6 from the retina of mice.",
  "PAX6 is expressed in the retina of mice. The TP53 gene is not. TGF-β1 and IL-6 are expressed in mice.",
  "Mice were fed. Mice were weighed. Mice were bled. Mice were kept warm. Pax6 is expressed in mice. Pax6 is expressed in the retina. The Lfs1 gene is not.",
];

let server, ids;
async function ingestAll(texts) {
  const found = [];
  for (const text of texts) found.push((await server.ingest({ text })).papers[0].id);
  return found;
}
beforeAll(async () => {
  server = await bench.serve(neo4j.env);
  ids = await ingestAll(PAPERS);
});

const search = async (text) =>
  (
    await server.query("query ($text: String) { entities(search: $text) { nodes { id } } }", { text })
  ).entities.nodes.map((node) => node.id);
const pax6 = async (fields) => (await server.query(`{ entity(id: "PR:000012318") { ${fields} } }`)).entity;

test("the graph does not depend on the order of ingestion", async () => {
  const before = await snapshot(neo4j);
  await neo4j.empty();
  await ingestAll(PAPERS.toReversed());
  expect(await snapshot(neo4j)).toEqual(before);
  expect(await pax6("name synonyms")).toEqual({ name: "Pax6", synonyms: ["Pax6", "PAX6"] });
});

test("an entity takes its paper's commonest wording as its name, and not the shortest", async () => {
  const text = "The Yap-1 gene is old. The Yap-1 gene is small. The Yap1 gene is made up here.";
  const [id] = await ingestAll([text]);
  const found = await server.query('{ entities(search: "yap1") { nodes { name synonyms } } }');
  await server.query("mutation ($id: ID!) { deletePaper(id: $id) { __typename } }", { id });
  expect(found.entities.nodes).toEqual([{ name: "Yap-1", synonyms: ["Yap-1", "Yap1"] }]);
});

test.each([
  ["pax-6", "PR:000012318"],
  ["PA", "PR:000012318"],
  ["mouse", "NCBITaxon:10088"],
  ["retinas", "UBERON:0000966"],
  ["uberon:0000966", "UBERON:0000966"],
  ["ncbitaxon:10088", "NCBITaxon:10088"],
])("%s finds %s", async (text, id) => {
  expect(await search(text)).toEqual([id]);
});

test("search text is never syntax", async () => {
  expect(await search("IL-6")).toHaveLength(1);
  expect(await search("TGF beta 1")).toHaveLength(1);
  for (const text of ["PI3K/AKT", "[Ca2+]i", "*", "x OR pax6", '"', "\\", "' }) RETURN 1 //", "β".repeat(9000)])
    expect(await search(text)).toEqual([]);
});

test("mentions can be filtered by paper, section, kind and confidence", async () => {
  const texts = async (filter) =>
    (await pax6(`mentions(${filter}) { nodes { text } }`)).mentions.nodes.map((node) => node.text);
  expect(await texts(`paperId: "${ids[0]}"`)).toEqual(["Pax6", "It", "Pax6", "It", "Pax6"]);
  expect(await texts("sectionKinds: [METHODS]")).toEqual(["Pax6"]);
  expect(await texts("kinds: [PRONOUN]")).toEqual(["It", "It"]);
  expect((await texts("minConfidence: 1")).sort()).toEqual(["PAX6", "Pax6", "Pax6", "Pax6", "Pax6", "Pax6"]);
});

test("papers are ranked, with named and anaphoric counts apart", async () => {
  expect((await pax6("papers { edges { namedCount anaphoricCount node { id } } }")).papers.edges).toEqual([
    { namedCount: 3, anaphoricCount: 2, node: { id: ids[0] } },
    { namedCount: 2, anaphoricCount: 0, node: { id: ids[2] } },
    { namedCount: 1, anaphoricCount: 0, node: { id: ids[1] } },
  ]);
});

test("a passage is marked when names alone would miss it", async () => {
  const passages = async (nearness) =>
    (
      await pax6(
        `passagesWith(entityId: "PR:000015426", ${nearness}) { nodes { onlyByCoreference sentences { text } } }`,
      )
    ).passagesWith.nodes;
  const [named, pronoun] = [{ text: "Pax6 is old." }, { text: "It binds Sox2 in mice." }];
  expect(await passages("within: 0")).toEqual([{ onlyByCoreference: true, sentences: [pronoun] }]);
  expect(await passages("within: 0, minConfidence: 1")).toEqual([]);
  expect(await passages("within: 1")).toEqual([
    { onlyByCoreference: false, sentences: [named, pronoun] },
    { onlyByCoreference: false, sentences: [pronoun] },
  ]);
});

test("neighbours are ranked by association, not by count", async () => {
  const { nodes } = (await pax6("neighbours { nodes { entity { id } score sentenceCount evidence { totalCount } } }"))
    .neighbours;
  const [retina, mouse] = ["UBERON:0000966", "NCBITaxon:10088"].map((id) =>
    nodes.find((node) => node.entity.id === id),
  );
  expect(retina).toMatchObject({ sentenceCount: 4, score: (2 * 4) / (8 + 4), evidence: { totalCount: 4 } });
  expect(mouse).toMatchObject({ sentenceCount: 4, score: (2 * 4) / (8 + 9) });
  expect(nodes[0]).toBe(retina);
});

describe("a dictionary", () => {
  const HGNC = "hgnc_id\tsymbol\talias_symbol\nHGNC:11998\tTP53\tp53|LFS1\nHGNC:1\tAAA1\tSox2\nHGNC:2\tAAA2\tSox2\n";
  const dictionary = (...args) => bench.run(["dictionary", ...args], neo4j.env);
  const add = (content) => {
    const file = join(bench.folder(), "genes.tsv");
    writeFileSync(file, content);
    return dictionary("add", file);
  };
  let unlinked;

  test("that is broken is reported by line, and leaves the graph as it was", async () => {
    unlinked = await snapshot(neo4j);
    expect(await add(`${HGNC}oops\n`)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^MALFORMED_DICTIONARY: Line 5 /),
    });
    expect(await snapshot(neo4j)).toEqual(unlinked);
  });

  test("relinks stored papers and new ones, and leaves an ambiguous synonym alone", async () => {
    expect((await add(HGNC)).stdout).toContain("Relinked 3 papers");
    const [added] = await ingestAll(["The TP53 gene is expressed in mice."]);
    const { entities } = await server.query(
      '{ entities(search: "p53") { nodes { id name synonyms papers { totalCount } mentions { totalCount } } } }',
    );
    expect(entities.nodes).toEqual([
      {
        id: "HGNC:11998",
        name: "TP53",
        synonyms: ["TP53", "Lfs1"],
        papers: { totalCount: 3 },
        mentions: { totalCount: 3 },
      },
    ]);
    expect(await search("Sox2")).toEqual(["PR:000015426"]);
    expect((await dictionary("list")).stdout).toBe("HGNC\t3 terms\n");
    await server.query("mutation ($added: ID!) { deletePaper(id: $added) { deletedId } }", { added });
  });

  test("leaves no trace when it is removed", async () => {
    await dictionary("remove", "hgnc");
    expect(await snapshot(neo4j)).toEqual(unlinked);
  });
});
