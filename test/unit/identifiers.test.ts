import { describe, expect, test } from "vitest";
import { matchIdentifier, parseIdentifier } from "../../src/paper/identifier.js";
import { DEFAULT_LIMITS } from "../../src/paper/limits.js";
import { paperFetcher } from "../../src/sources/paperFetcher.js";
import { fakeService } from "../support/fakeService.js";
import { jats } from "../support/papers.js";

test.each([
  [
    "PMC123",
    [
      "PMC123",
      " pmc123 ",
      "PMCID: PMC123",
      "PMC123.2",
      "https://pmc.ncbi.nlm.nih.gov/articles/PMC123/",
      "www.ncbi.nlm.nih.gov/pmc/articles/PMC123/pdf/a.pdf",
      "https://europepmc.org/article/PMC/PMC123#abstract",
    ],
  ],
  [
    "456",
    [
      "456",
      "PMID: 456",
      "pmid456",
      "https://pubmed.ncbi.nlm.nih.gov/456/?from=x",
      "https://europepmc.org/article/MED/456",
    ],
  ],
  [
    "10.5555/ab(1)c",
    [
      "10.5555/AB(1)c",
      "doi:10.5555/ab(1)c",
      "DOI 10.5555/ab(1)c.",
      "https://doi.org/10.5555%2Fab%281%29c",
      "http://dx.doi.org/10.5555/ab(1)c",
      "https://journal.example/doi/full/10.5555/ab(1)c",
      "https://journal.example/one/article?id=10.5555/ab(1)c",
    ],
  ],
])("reads %s in any usual spelling", (value, spellings) => {
  expect(spellings.map((spelling) => matchIdentifier(spelling)?.value)).toEqual(spellings.map(() => value));
});

test.each(["", "Pax6", "PMC", "10.5555", "paper.pdf", "https://journal.example/123", "PMC1/../x", "1,2"])(
  "%j is no identifier",
  (input) => {
    expect(() => parseIdentifier(input)).toThrow(/not a PMCID/);
  },
);

describe("fetching", () => {
  const service = fakeService();
  const FULL = jats("<p>It grew.</p>");
  const inSet = (xml) => `<pmc-articleset>${xml}</pmc-articleset>`;
  const fetcher = (settings, limits = DEFAULT_LIMITS) => {
    const urls = {
      europePmcUrl: `${service.url}/europe`,
      eutilsUrl: `${service.url}/eutils`,
      idConverterUrl: `${service.url}/idconv`,
    };
    const fetchPaper = paperFetcher({ ...urls, ...settings }, limits);
    return (id) =>
      fetchPaper(parseIdentifier(id), new AbortController().signal).then(
        ({ bytes, ids }) => ({ xml: bytes.toString(), ids }),
        (error) => `${error.name} ${error.code}`,
      );
  };
  const play = (answers) => (service.answer = (url) => answers[url.pathname.split("/")[1]]);
  const asked = () => service.requests.map(({ url }) => url.pathname + url.search);

  test("converts a DOI, and asks Europe PMC", async () => {
    play({ idconv: [200, JSON.stringify({ records: [{ pmcid: "PMC9", pmid: 8 }] })], europe: [200, FULL] });
    expect(await fetcher({ email: "a@example.org" })("https://journal.example/doi/10.5555/X")).toEqual({
      xml: FULL,
      ids: { doi: "10.5555/x", pmid: "8", pmcid: "PMC9" },
    });
    expect(asked()).toEqual([
      "/idconv/?ids=10.5555%2Fx&idtype=doi&format=json&tool=throughline&email=a%40example.org",
      "/europe/PMC9/fullTextXML",
    ]);
  });

  test.each([
    [404, "", 1],
    [200, "", 1],
    [200, FULL.slice(0, -20), 1],
    [500, "", 3],
  ])("goes on to NCBI when Europe PMC gives %i %j", async (status, body, tries) => {
    play({ europe: [status, body], eutils: [200, inSet(FULL)] });
    expect((await fetcher({ ncbiApiKey: "k" })("PMC9")).xml).toBe(inSet(FULL));
    expect(asked()).toEqual([
      ...Array(tries).fill("/europe/PMC9/fullTextXML"),
      "/eutils/efetch.fcgi?db=pmc&id=9&retmode=xml&api_key=k&tool=throughline",
    ]);
  });

  test.each([
    ["InputError RESTRICTED", [200, inSet("<article><front/></article>")]],
    ["InputError NOT_IN_PMC", [200, inSet("<error>Not available</error>")]],
    ["InputError NOT_IN_PMC", [400, ""]],
    ["PassingError SOURCE_UNAVAILABLE", [400, '{"error":"API key invalid"}']],
    ["PassingError SOURCE_UNAVAILABLE", [200, "<html>Down for maintenance</html>"]],
  ])("gives %s when NCBI answers %j", async (outcome, eutils) => {
    play({ europe: [404], eutils });
    expect(await fetcher()("PMC9")).toBe(outcome);
  });

  test("a PMID that the converter misses is not in PMC", async () => {
    play({ idconv: [200, JSON.stringify({ records: [{ pmid: "8", errmsg: "Identifier not found in PMC" }] })] });
    expect(await fetcher()("8")).toBe("InputError NOT_IN_PMC");
  });

  test("keeps under NCBI's three requests a second, and tries again after a 429", async () => {
    let calls = 0;
    service.answer = (url) => (url.pathname.startsWith("/europe") ? [404] : calls++ === 0 ? [429] : [200, inSet(FULL)]);
    const fetchOne = fetcher();
    const started = performance.now();
    expect((await Promise.all(["PMC1", "PMC2", "PMC3"].map(fetchOne))).map((paper) => paper.xml)).toEqual(
      Array(3).fill(inSet(FULL)),
    );
    expect(service.requests.filter(({ url }) => url.pathname.startsWith("/eutils"))[3].at - started).toBeGreaterThan(
      1000,
    );
  });

  test("stops reading a reply that is over the limit", async () => {
    play({ europe: [200, FULL] });
    expect(await fetcher({}, { ...DEFAULT_LIMITS, fileBytes: 50 })("PMC9")).toBe("InputError FILE_TOO_LARGE");
  });
});
