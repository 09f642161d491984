/* global localStorage */
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { chainQuery, entityQuery } from "../../web/reader/neo4j/cypher.js";
import { storeAnnotated } from "../support/annotatedPaper.js";
import { launchChromium, openPage } from "../support/browser.js";
import { sharedNeo4j } from "../support/neo4j.js";
import { eventually, root, workbench } from "../support/processes.js";

const neo4j = sharedNeo4j();
const bench = workbench();
const manual = readFileSync(root("docs/neo4j-browser.md"), "utf8");
const tour = [...manual.matchAll(/^### (.+?)$.*?```cypher\r?\n(.+?)```/gms)].map(([, title, query]) => ({
  title,
  query,
}));

let server, chainId;
beforeAll(async () => {
  server = await bench.serve({ ...neo4j.env, THROUGHLINE_BROWSER_URL: neo4j.connection.browserUrl }, [
    root("examples"),
  ]);
  await server.untilSaid(/2 ingested/);
  // Whatever the model makes of the examples, the graph then has a sentence that does not name its entity.
  const paperId = await storeAnnotated(
    neo4j.database,
    "A note",
    ["Pax6 is a gene.", "Mice have eyes.", "It builds them."],
    [
      {
        gene: "Pax6",
        mentions: [
          [0, "Pax6"],
          [2, "It"],
        ],
      },
    ],
  );
  [{ chainId }] = await neo4j.cypher("MATCH (c:Chain {paperId: $paperId}) RETURN c.id AS chainId", { paperId });
});

describe("the tour", () => {
  test("has a heading for each of its queries", () => {
    expect(tour.length).toBeGreaterThanOrEqual(10);
    expect(tour).toHaveLength(manual.split("```cypher").length - 1);
  });

  test.each(tour)("draws: $title", async ({ query }) => {
    const rows = await neo4j.database.read(query);
    expect(rows.flatMap(Object.values).some((value) => value?.segments?.length > 0)).toBe(true);
  });

  test("names every label and relationship in the graph", async () => {
    const used = await neo4j.database.read(
      "MATCH (n) UNWIND labels(n) AS name RETURN name UNION MATCH ()-[r]->() RETURN type(r) AS name",
    );
    expect(used.map(({ name }) => name)).toContain("ANTECEDENT");
    expect(used.filter(({ name }) => !manual.includes(`\`${name}\``))).toEqual([]);
  });
});

describe("the reader's links", () => {
  test.each(['a"b', "a'b", "a\\", "a\\u0022b", 'a\\"b', "a&b#c+d%20", "α `{x}`"])(
    "find the entity with the id %s",
    async (id) => {
      await neo4j.cypher("MATCH (c:Chain {id: $chainId}) CREATE (c)-[:REFERS_TO]->(:Entity {id: $id})", {
        chainId,
        id,
      });
      const rows = await neo4j.database.read(entityQuery(id));
      await neo4j.cypher("MATCH (e:Entity {id: $id}) DETACH DELETE e", { id });
      expect(rows.map(({ path }) => path.end.properties.id)).toEqual([id]);
      expect(entityQuery(id)).not.toMatch(/[&#]/);
    },
  );

  test("find each mention of a chain", async () => {
    const rows = await neo4j.database.read(chainQuery(chainId));
    expect(rows.map(({ mention }) => mention.properties.text)).toEqual(["Pax6", "It"]);
  });

  test("make Neo4j Browser draw a chain with the style sheet's captions and colours", async ({ onTestFinished }) => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const { page } = await openPage(browser);
    await page.goto(server.url);
    await page.getByRole("link", { name: "A note" }).click();
    await page.getByRole("navigation", { name: "Chains" }).getByRole("button").click();
    const style = await page.getByRole("link", { name: "Set its style" }).getAttribute("href");
    const draw = await page.getByRole("link", { name: "Draw in Neo4j Browser" }).getAttribute("href");

    // On a busy machine the Browser gives up on its stored login, and asks again.
    const openAndRun = async (url) => {
      await eventually(async () => {
        await page.goto(url);
        const welcome = page.getByText("Getting started with Neo4j Browser");
        await welcome.or(page.getByTestId("password")).first().waitFor();
        if (!(await welcome.isVisible())) {
          await page.getByTestId("password").fill(neo4j.connection.password);
          await page.getByTestId("connect").click();
        }
        await welcome.waitFor();
      }, 200_000);
      await page.getByTestId("editor-Run").click();
    };
    await openAndRun(style);
    await page.waitForFunction(() => localStorage.getItem("neo4j.grass")?.includes("sentenceDistance"));
    await openAndRun(draw);

    await page.locator("g.relationship", { hasText: "2 back" }).waitFor({ state: "attached" });
    const captions = await page.locator("g.node").allTextContents();
    expect(captions.map((caption) => caption.trim()).sort()).toEqual(["It", "Pax6"]);
    expect(await page.locator("g.node circle.b-outline").first().getAttribute("fill")).toBe("rgb(201,219,255)");
  });
});
