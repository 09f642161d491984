import type { Block, Draft } from "./draft.js";
import { captionLabel, nestHeadings } from "./headings.js";
import { child, elements, findAll, plainText, textWhere, type Element } from "./xml/element.js";
import { prose } from "./xml/prose.js";

/** Reads one `<TEI>` as GROBID writes it. Its sections are flat, and only their headings show nesting. */
export function readTei(tei: Element): Draft {
  const file = child(tei, "teiHeader", "fileDesc");
  const ids = findAll(child(file, "sourceDesc"), "idno");
  const [licence] = findAll(child(file, "publicationStmt"), "licence");
  const abstract = blocksOf(child(tei, "teiHeader", "profileDesc", "abstract"));
  const body = blocksOf(child(tei, "text", "body"));
  const opening: Block[] = body[0]?.role === "paragraph" ? [{ role: "heading", text: "", kind: "INTRODUCTION" }] : [];
  const back = elements(child(tei, "text", "back"), "div")
    .filter((div) => div.attributes.type !== "references")
    .flatMap((div): Block[] => [{ role: "heading", text: "", level: 1 }, ...blocksOf(div).map(asSubsection)]);
  return {
    doi: textWhere(ids, "type", "doi"),
    pmid: textWhere(ids, "type", "pmid"),
    pmcid: textWhere(ids, "type", "pmcid"),
    date: findAll(file, "date")
      .map((date) => date.attributes.when)
      .find(Boolean),
    licence: licence?.attributes.target ?? plainText(licence),
    blocks: [
      { role: "title", text: prose(child(file, "titleStmt", "title")?.children) },
      { role: "heading", text: "", level: 1, kind: "ABSTRACT" },
      ...abstract.map(asSubsection),
      ...nestHeadings([...opening, ...body]),
      ...back,
    ],
  };
}

const asSubsection = (block: Block): Block => (block.role === "heading" ? { ...block, level: 2 } : block);

function blocksOf(parent: Element | undefined): Block[] {
  return findAll(parent, "head", "p", "item", "figure", "note", "listBibl").flatMap((element): Block[] => {
    if (element.name === "note" || element.name === "listBibl") return [];
    if (element.name === "figure") {
      const head = prose(child(element, "head")?.children);
      const legend = prose(child(element, "figDesc")?.children);
      return [
        { role: "caption", text: legend && captionLabel(head) && !captionLabel(legend) ? `${head} ${legend}` : legend },
      ];
    }
    const text = prose(element.children);
    if (element.name === "head" && captionLabel(text)) return [{ role: "caption", text }];
    return [
      element.name === "head"
        ? { role: "heading", text: `${element.attributes.n ?? ""} ${text}`.trim() }
        : { role: "paragraph", text },
    ];
  });
}
