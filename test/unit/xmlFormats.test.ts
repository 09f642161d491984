import { describe, expect, test } from "vitest";
import { readPapers } from "../../src/parse/readPapers.js";
import { jats, linesOf, PANCREAS, readOne, sectionsAround, sentencesOf, withId } from "../support/papers.js";

const proseOf = async (body, meta, rest) => linesOf(await readOne(jats(body, meta, rest))).slice(1);

describe("JATS", () => {
  test("gives the metadata and the section tree", async () => {
    const paper = await readOne(PANCREAS);
    expect(paper).toMatchObject({
      title: "Glucagon cells need PAX6 (a made-up paper)",
      doi: "10.5555/throughline.example.2",
      year: 2026,
      licence: "https://creativecommons.org/publicdomain/zero/1.0/",
      abstractOnly: false,
    });
    expect(paper.sections.map(({ kind, parent }) => [kind, parent])).toEqual([
      ["OTHER", null], ["ABSTRACT", null], ["INTRODUCTION", null], ["RESULTS", null], ["RESULTS", 3], ["CAPTION", 4], ["DISCUSSION", null],
    ]); // prettier-ignore
  });

  test("a nested paragraph keeps its whole path and its main section's kind", async () => {
    const paper = await readOne(
      jats(
        "<sec><title>Methods</title><sec><title>Animals</title><sec><title>Housing</title><p>Cages were warm.</p></sec></sec><p>That was all.</p></sec>",
      ),
    );
    expect(sectionsAround(paper, "Cages").map(({ title, kind }) => `${title} ${kind}`)).toEqual([
      "Methods METHODS",
      "Animals METHODS",
      "Housing METHODS",
    ]);
    expect(sectionsAround(paper, "That was").map(({ title }) => title)).toEqual(["Methods"]);
  });

  test.each(["table-wrap", "fig"])("a %s inside a paragraph leaves the prose unbroken", async (float) => {
    const inside = `<${float}><label>Table 1</label><caption><p>Doses.</p></caption><table><tr><td>15</td><td>40</td></tr></table></${float}>`;
    expect(await proseOf(`<p>Doses varied.${inside} They were tolerated.</p>`)).toEqual([
      "Doses varied. They were tolerated.",
      "Table 1. Doses.",
    ]);
  });

  test("leaves out referee reports, references and footnotes", async () => {
    const rest =
      "<back><ref-list><ref><mixed-citation>Doe 2001</mixed-citation></ref></ref-list></back><sub-article><body><p>Reject.</p></body></sub-article>";
    expect(await proseOf("<p>It grew<fn><p>Or not.</p></fn>.</p>", "", rest)).toEqual(["It grew."]);
  });

  test.each([
    [
      "<inline-formula><tex-math>\\documentclass{minimal}\\usepackage{amsmath}\\begin{document}$$x_{2}$$\\end{document}</tex-math></inline-formula> rose",
      "x2 rose",
    ],
    [
      "<alternatives><tex-math>\\alpha</tex-math><mml:math><mml:mi>α</mml:mi>\n<mml:mn>1</mml:mn></mml:math></alternatives> rose",
      "α1 rose",
    ],
    ['Pax6<sup><xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref></sup> rose', "Pax6[1,2] rose"],
    ["TGF-&beta;, &agr;-actin&nbsp;&amp; <![CDATA[a<b]]>", "TGF-β, α-actin & a<b"],
    [
      "\n  Loss of \n  <italic>Pten</italic>\n  -linked Ca\n  <sup>2+</sup>\n   and H\n  <sub>2</sub>\n  O (\n  <xref>Fig. 1</xref>\n  ).\n",
      "Loss of Pten-linked Ca2+ and H2O (Fig. 1).",
    ],
    ["Loss of\n<italic>Pten</italic>\nraised it", "Loss of Pten raised it"],
  ])("reads the inline markup of %s", async (markup, text) => {
    expect(await proseOf(`<p>${markup}</p>`)).toEqual([text]);
  });

  test.each([
    ["pmc", "123"],
    ["pmcid", "PMC123"],
  ])("reads a PMCID given as %s", async (type, id) => {
    expect((await readOne(jats("<p>Text.</p>", withId("pmcid-ver", "PMC123.2") + withId(type, id)))).pmcid).toBe(
      "PMC123",
    );
  });

  test("flags a paper with no body", async () => {
    expect(await readOne(jats("", "<abstract>Bare text.</abstract>"))).toMatchObject({
      abstractOnly: true,
      text: "A title\n\nBare text.",
    });
  });

  test("reads each article of a wrapper, and reports an empty one in its place", async () => {
    const papers = await readPapers(
      `<pmc-articleset>${jats("<p>One.</p>")}<article><front/></article>${jats("<p>Two.</p>")}</pmc-articleset>`,
    );
    expect(papers.map((paper) => paper.code ?? linesOf(paper)[1])).toEqual(["One.", "EMPTY_TEXT", "Two."]);
    expect(
      await readOne(
        `<OAI-PMH><GetRecord><record><metadata>${jats("<p>One.</p>")}</metadata></record></GetRecord></OAI-PMH>`,
      ),
    ).toEqual(papers[0]);
  });
});

describe("PubMed XML", () => {
  const record = (abstract) => `<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article>
    <Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>
    <ArticleTitle>Pten</ArticleTitle><Abstract><AbstractText>${abstract}</AbstractText></Abstract></Article></MedlineCitation><PubmedData>
    <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId><ArticleId IdType="pmc">PMC9</ArticleId></ArticleIdList></Reference></ReferenceList>
    <ArticleIdList><ArticleId IdType="doi">10.5555/OWN</ArticleId></ArticleIdList></PubmedData></PubmedArticle></PubmedArticleSet>`;

  test("takes the record's own ids, and keeps inline markup in the sentence", async () => {
    const paper = await readOne(record("Loss of <i>Pten</i> raised Ca<sup>2+</sup> influx. It slowed growth."));
    expect(paper).toMatchObject({ doi: "10.5555/own", pmid: "7", pmcid: null, year: 1998, abstractOnly: true });
    expect(sentencesOf(paper.text)).toEqual(["Pten", "Loss of Pten raised Ca2+ influx.", "It slowed growth."]);
  });

  test("parts run-in headings from their neighbours", async () => {
    expect(linesOf(await readOne(record("<i>Objective.</i>We asked.<i>Main results.</i>It grew.")))[1]).toBe(
      "Objective. We asked. Main results. It grew.",
    );
  });
});

describe("BioC", () => {
  const passages = [
    [{ type: "front", section_type: "TITLE", "article-id_pmc": "5", year: "2020" }, "A title"],
    [{ type: "abstract", section_type: "ABSTRACT" }, "α-cells grow."],
    [{ type: "title_1", section_type: "RESULTS" }, "What we saw"],
    [{ type: "paragraph", section_type: "RESULTS" }, "They grew."],
    [{ type: "table", section_type: "TABLE" }, "15 40"],
    [{ type: "ref", section_type: "REF" }, "A cited title"],
  ];
  const document = { id: "5", passages: passages.map(([infons, text]) => ({ infons, text, offset: 999 })) };
  const infons = (values) =>
    Object.entries(values)
      .map(([key, value]) => `<infon key="${key}">${value}</infon>`)
      .join("");
  const xml = `<document><id>5</id>${passages.map(([values, text]) => `<passage>${infons(values)}<offset>0</offset><text>${text}</text></passage>`).join("")}</document>`;

  test.each([
    ["an XML document", xml],
    ["an XML collection", `<collection>${xml}</collection>`],
    ["a JSON collection", JSON.stringify({ documents: [document] })],
    ["a JSON array of collections", JSON.stringify([{ documents: [document] }])],
    ["a JSON array of documents", JSON.stringify([document], null, 2)],
    ["PubTator's JSON", JSON.stringify({ PubTator3: [document] })],
  ])("reads %s", async (_, file) => {
    const paper = await readOne(file);
    expect(paper).toMatchObject({
      title: "A title",
      pmcid: "PMC5",
      pmid: null,
      year: 2020,
      text: "A title\n\nα-cells grow.\n\nWhat we saw\n\nThey grew.",
    });
    expect(paper.sections.map((section) => section.kind)).toEqual(["OTHER", "ABSTRACT", "RESULTS"]);
  });

  test("reads PubTator's line format", async () => {
    const papers = await readPapers("1|t|First\n1|a|It grew.\n1\t0\t5\tFirst\tGene\t9\n\n2|t|Second\n2|a|It shrank.\n");
    expect(papers).toMatchObject([{ pmid: "1", text: "First\n\nIt grew.", abstractOnly: true }, { pmid: "2" }]);
  });
});

test("reads GROBID's TEI", async () => {
  const paper =
    await readOne(`<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>A title</title></titleStmt>
    <sourceDesc><biblStruct><idno type="DOI">10.5555/tei</idno></biblStruct></sourceDesc></fileDesc>
    <profileDesc><abstract><p><s>One.</s><s>Two.</s></p></abstract></profileDesc></teiHeader><text><body>
    <div><head>Methods</head></div><div><head>Animals</head><p>Mice <ref type="bibr">[1]</ref> ate.</p><formula>x=1</formula></div>
    <figure type="table"><head>Table 1</head><figDesc>Doses.</figDesc><table><row><cell>15</cell></row></table></figure>
    </body><back><div type="references"><listBibl><biblStruct><idno type="DOI">10.5555/cited</idno></biblStruct></listBibl></div></back></text></TEI>`);
  expect(paper.doi).toBe("10.5555/tei");
  expect(linesOf(paper)).toEqual(["A title", "One. Two.", "Methods", "Animals", "Mice [1] ate.", "Table 1 Doses."]);
  expect(sectionsAround(paper, "Mice").map((section) => section.kind)).toEqual(["METHODS", "METHODS"]);
});
