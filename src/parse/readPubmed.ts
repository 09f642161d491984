import type { Block, Draft } from "./draft.js";
import { child, elements, plainText, textWhere, type Element } from "./xml/element.js";
import { prose } from "./xml/prose.js";

/** Reads one `<PubmedArticle>` or `<PubmedBookArticle>`: a title and an abstract. */
export function readPubmed(record: Element): Draft {
  const citation = child(record, "MedlineCitation") ?? child(record, "BookDocument");
  const article = child(citation, "Article") ?? citation;
  // Each cited paper has an ArticleIdList too, so only this exact path is the record's own.
  const ids = elements(child(child(record, "PubmedData") ?? child(record, "PubmedBookData"), "ArticleIdList"));
  const date = child(article, "Journal", "JournalIssue", "PubDate") ?? child(article, "Book", "PubDate");
  const parts = elements(child(article, "Abstract"), "AbstractText").flatMap((part): Block[] => [
    ...(part.attributes.Label ? [{ role: "heading", text: part.attributes.Label, level: 2 } as const] : []),
    { role: "paragraph", text: prose(part.children) },
  ]);
  return {
    doi: textWhere(ids, "IdType", "doi") ?? textWhere(elements(article, "ELocationID"), "EIdType", "doi"),
    pmid: plainText(child(citation, "PMID")),
    pmcid: textWhere(ids, "IdType", "pmc"),
    date: plainText(child(date, "Year") ?? date),
    blocks: [
      { role: "title", text: prose((child(article, "ArticleTitle") ?? child(article, "Book", "BookTitle"))?.children) },
      { role: "heading", text: "", level: 1, kind: "ABSTRACT" },
      ...parts,
    ],
  };
}
