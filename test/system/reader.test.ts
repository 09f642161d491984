import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { storeAnnotated } from "../support/annotatedPaper.js";
import { launchChromium, openPage } from "../support/browser.js";
import { sharedNeo4j } from "../support/neo4j.js";
import { root, workbench } from "../support/processes.js";

const neo4j = sharedNeo4j();
const bench = workbench();
const LENS = "Pax6 keeps the adult lens clear (a made-up paper)";
const PANCREAS = "Glucagon cells need PAX6 (a made-up paper)";

// Stands in for PubMed Central. It answers only when a test says so, which keeps a job unfinished until then.
let openPmc;
const pmcOpened = new Promise((resolve) => (openPmc = resolve));
const fakePmc = createServer(async (_request, response) => {
  await pmcOpened;
  response.end(readFileSync(root("examples/made-up-pancreas.xml")));
});

let env, browser, server, page, faults;
beforeAll(async () => {
  await once(fakePmc.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${fakePmc.address().port}`;
  env = {
    ...neo4j.env,
    THROUGHLINE_EUROPE_PMC_URL: url,
    THROUGHLINE_EUTILS_URL: url,
    THROUGHLINE_ID_CONVERTER_URL: url,
  };
  [browser, server] = await Promise.all([launchChromium(), bench.serve(env)]);
});
afterAll(async () => {
  await browser?.close();
  fakePmc.close().closeAllConnections();
});
beforeEach(async () => {
  ({ page, faults } = await openPage(browser));
});
afterEach(async () => {
  await page.context().close();
  expect(faults).toEqual([]);
});

const region = (name) => page.getByRole("region", { name, exact: true });
const chain = (name) => page.getByRole("navigation", { name: "Chains" }).getByRole("button", { name }).first();
const text = () => page.getByRole("article", { name: "Text", exact: true });
const lit = () => text().locator("mark").allTextContents();
const current = async () => (await text().locator("[aria-current]").allTextContents()).join("");
const sentences = () => page.locator(".sentences .prose").allInnerTexts();
const until = (read) => expect.poll(read, { timeout: 30_000 });
const upload = (files) => page.getByLabel("Drop papers here").setInputFiles(files);
const isInView = (locator) =>
  locator.evaluate((element) => {
    const [box] = element.getClientRects();
    return element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
  });

describe("a new user", () => {
  test("goes from an upload to a chain, to its entity, to a second paper", async () => {
    await page.goto(server.url);
    await page.getByRole("heading", { name: "No papers yet" }).waitFor();
    await upload([root("examples/made-up-lens.txt"), root("examples/made-up-pancreas.xml")]);
    await region("Papers").getByRole("link", { name: PANCREAS }).waitFor({ timeout: 120_000 });
    await region("Jobs").getByRole("link", { name: LENS }).click();

    await text().getByRole("heading", { name: "Discussion" }).waitFor();
    await chain(/^Pax6 Gene/).click();
    await until(async () => (await lit()).filter((words) => words.includes("Pax6")).length).toBeGreaterThan(2);
    await region("Mention")
      .getByRole("link", { name: /^Pax6 in all papers/i })
      .click();

    await region("Entities near it")
      .getByRole("link", { name: /^Sox2$/i })
      .waitFor();
    expect(page.url()).toBe(`${server.url}/#/entity/PR:000012318`);
    await page
      .getByRole("article", { name: PANCREAS })
      .getByRole("link", { name: "is best known from the eye" })
      .click();

    await until(current).toContain("PAX6");
    expect(await text().getByRole("heading", { level: 1 }).textContent()).toBe(PANCREAS);
    await page.goBack();
    await page.getByRole("heading", { level: 1, name: /^Pax6$/i }).waitFor();
  });

  test("pastes an id, watches its job, cancels it and tries again", async () => {
    await page.goto(server.url);
    await page.getByLabel("PMCID, PMID or DOI").fill("PMCID: PMC1234, nonsense");
    await page.keyboard.press("Enter");
    await until(() => page.getByRole("alert").allTextContents()).toEqual([expect.stringContaining("is not a PMCID")]);

    const job = region("Jobs").getByRole("listitem").filter({ hasText: "PMC1234" });
    await job.getByRole("progressbar").waitFor();
    await job.getByRole("button", { name: "Cancel" }).click();
    await job.getByText("The job was cancelled.").waitFor();
    openPmc();
    await job.getByRole("button", { name: "Retry" }).click();
    await job.getByRole("link", { name: PANCREAS }).waitFor();
  });

  test("drops a paper full of markup, and sees it as text everywhere", async () => {
    const title = '<img src=x onerror="window.ran = 1"> and Pax6';
    const sentence = "Pax6 binds <script>window.ran = 1</script> and <img src=x onerror=window.ran=1> in the lens.";
    await page.goto(server.url);
    await region("Papers").getByRole("link").first().waitFor();
    const dataTransfer = await page.evaluateHandle(
      ([name, content]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([content], name));
        return transfer;
      },
      [title, `We studied a gene. ${sentence} Pax6 is needed there.`],
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
    const expectNoMarkup = async () => {
      expect(await page.locator("main :is(img, script)").count()).toBe(0);
      expect(await page.evaluate(() => window.ran)).toBeUndefined();
    };

    await region("Papers").getByRole("link", { name: title }).waitFor();
    await expectNoMarkup();
    await region("Papers").getByRole("link", { name: title }).click();
    await text().locator(".mention", { hasText: "Pax6" }).last().click();
    expect(await text().textContent()).toContain(sentence);
    await expectNoMarkup();
    await page.goto(`${server.url}/#/entity/PR:000012318`);
    await page
      .getByRole("article", { name: title })
      .getByRole("link", { name: "<script>window.ran = 1</script>" })
      .waitFor();
    await expectNoMarkup();
  });
});

describe("a paper with known chains", () => {
  const LINES = [
    "The Six3 and Rax genes are old.",
    "Six3 binds its own promoter.",
    "Nothing else does.",
    "This factor then stays there.",
  ];
  let address;
  beforeAll(async () => {
    const id = await storeAnnotated(neo4j.database, "Old genes", LINES, [
      {
        gene: "Six3",
        mentions: [
          [0, "The Six3", "genes"],
          [1, "Six3"],
          [1, "its"],
          [3, "This factor"],
        ],
      },
      [
        [1, "its own promoter"],
        [3, "there"],
      ],
    ]);
    address = `${server.url}/#/paper/${id}`;
  });

  test("lights up discontinuous and nested mentions", async () => {
    await page.goto(address);
    await chain("Six3").click();
    await until(lit).toEqual(["The Six3", "genes", "Six3", "its", "This factor"]);
    expect(await current()).toBe("The Six3genes");

    const nested = text().getByText("its", { exact: true });
    await nested.click();
    await until(current).toBe("its");
    await nested.click();
    await until(lit).toEqual(["its", " own promoter", "there"]);
    await nested.click();
    await until(lit).toEqual([]);
  });

  test("steps by keyboard, and keeps its place in the address", async () => {
    await page.goto(address);
    await chain("Six3").waitFor();
    for (const [key, expected] of [
      ["]", "The Six3genes"],
      ["j", "Six3"],
      ["n", "its own promoter"],
      ["ArrowRight", "there"],
      ["a", "its own promoter"],
      ["p", "Six3"],
      ["Escape", ""],
      ["j", "The Six3genes"],
      ["k", "This factor"],
    ]) {
      await page.keyboard.press(key);
      await until(current).toBe(expected);
    }
    expect(await region("Mention").getByRole("definition").allTextContents()).toEqual([LINES[1], "2 sentences", "75%"]);

    await page.keyboard.press("r");
    await page.waitForURL(/resolved=true/);
    await page.reload();
    await until(current).toBe("Six3");
    expect(await text().locator(".paragraph").last().textContent()).toBe("Six3 then stays there.");
    await page.getByRole("switch", { name: "Resolved text" }).click();
    await until(current).toBe("This factor");
    await page.keyboard.press("e");
    await page.getByRole("heading", { level: 1, name: "Six3" }).waitFor();
  });

  test("plots its distances, and the chosen chain's share of them", async () => {
    await page.goto(address);
    const rows = async () =>
      (await region("Sentence distances").locator("td:last-child").allTextContents()).slice(0, 4);
    await until(rows).toEqual(["1", "1", "2", "0"]);
    await chain("Six3").click();
    await until(rows).toEqual(["1 of 1", "1 of 1", "1 of 2", "0"]);
  });

  test("has its entity's unnamed sentences marked", async () => {
    await page.goto(`${server.url}/#/entity/GENE:six3`);
    const unnamed = `${LINES[3]} only through coreference · 75%`;
    await until(sentences).toEqual([LINES[0], LINES[1], unnamed]);
    await page.getByRole("switch").click();
    await until(sentences).toEqual([unnamed]);
    await page.getByRole("link", { name: LINES[3] }).click();
    await until(current).toBe("This factor");
  });

  test("is found by a search that has an address", async () => {
    await page.goto(server.url);
    await page.getByRole("searchbox").fill("old gen");
    await until(() => page.locator(".paper-title").allTextContents()).toEqual(["Old genes"]);
    await page.getByRole("searchbox").fill("six3");
    await page.waitForURL(/search=six3/);
    await page.reload();
    await until(() => region("Entities").getByRole("link").allTextContents()).toEqual(["Six3"]);
  });

  test("fits a narrow, dark screen in every view", async () => {
    await page.setViewportSize({ width: 340, height: 640 });
    await page.emulateMedia({ colorScheme: "dark" });
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    await page.goto(server.url);
    await region("Entities").getByRole("link").first().waitFor();
    expect(await overflow()).toBe(0);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(21, 23, 28)");

    await page.goto(address);
    await chain("Six3").click();
    await page.getByRole("button", { name: "Previous mention" }).click();
    await until(current).toBe("This factor");
    expect(await isInView(text().locator("[aria-current]"))).toBe(true);
    expect(await overflow()).toBe(0);

    await page.getByRole("link", { name: "Six3 in all papers" }).click();
    await page.getByRole("link", { name: LINES[3] }).waitFor();
    expect(await overflow()).toBe(0);
  });

  test("shows its query, which runs in GraphiQL beside the examples", async () => {
    await page.goto(address);
    await page.getByRole("button", { name: "Show query" }).click();
    await page.goto(server.url + (await page.getByRole("link", { name: "Open in GraphiQL" }).getAttribute("href")));
    const result = page.getByRole("region", { name: "Result Window" });
    await page.getByRole("button", { name: /^Execute query/ }).click();
    await until(() => result.textContent()).toContain("Old genes");

    await page.getByRole("tab", { name: "MainChains" }).click();
    // GraphiQL takes a moment to notice that the new tab's operation has another name.
    await until(async () => {
      await page.getByRole("button", { name: /^Execute query/ }).click();
      await page.waitForResponse(/graphql$/, { timeout: 1000 }).catch(() => undefined);
      return result.textContent();
    }).toContain('"chains"');
  });

  test("is behind a key where the server has keys", async () => {
    const [readKey, writeKey] = ["read-key-0123456789", "write-key-0123456789"];
    const locked = await bench.serve({ ...env, THROUGHLINE_READ_KEYS: readKey, THROUGHLINE_WRITE_KEYS: writeKey });
    const answer = async (question, key) => {
      await page.getByRole("dialog").getByText(question).waitFor();
      await page.getByLabel("Key", { exact: true }).fill(key);
      await page.keyboard.press("Enter");
    };
    await page.goto(locked.url);
    await answer("needs an API key", "a wrong key");
    await answer("does not know that key", readKey);
    await region("Papers").getByRole("link", { name: "Old genes" }).waitFor();

    await page.reload();
    await upload({ name: "locked.txt", mimeType: "text/plain", buffer: Buffer.from("Insulin is a hormone.") });
    await answer("needs a write key", writeKey);
    await region("Jobs").getByRole("link", { name: "locked.txt" }).waitFor();

    await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Forget key" }).click()]);
    await page.getByRole("dialog").getByText("needs an API key").waitFor();
    await page.keyboard.press("Escape");
    await until(() => region("Papers").getByRole("alert").textContent()).toContain("needs an API key");
    await locked.stop();
  });
});

test("a chain longer than a page of the API is whole, and the strip leads to its far end", async () => {
  const lines = Array.from({ length: 600 }, (_, index) => `Otx2 was seen on day ${index}.`);
  const mentions = lines.map((_, index) => [index, "Otx2"]);
  const id = await storeAnnotated(neo4j.database, "A long diary", lines, [{ gene: "Otx2", mentions }]);
  await page.goto(`${server.url}/#/paper/${id}`);
  await chain("Otx2").click();
  await until(async () => (await lit()).length).toBe(600);

  const strip = page.getByRole("img", { name: "Where the mentions of Otx2 fall" });
  await strip.click({ position: { x: (await strip.boundingBox()).width * 0.99, y: 30 } });
  await region("Mention")
    .getByText(/59\d of 600/)
    .waitFor();
  expect(await isInView(text().locator("[aria-current]"))).toBe(true);

  await page.keyboard.press("e");
  await page.getByRole("article", { name: "A long diary" }).getByRole("button", { name: "Show more" }).click();
  await until(sentences).toEqual(lines.slice(0, 20));
});

test.each([
  ["#/paper/doi:10.5555/none", "No such paper"],
  ["#/entity/GENE:none", "No such entity"],
  ["#/paper/%E0%A4%A", "No such page"],
])("%s says that there is nothing there", async (hash, heading) => {
  await page.goto(`${server.url}/${hash}`);
  await until(() => page.getByRole("heading").allTextContents()).toEqual([heading]);
});
