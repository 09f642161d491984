import { z } from "zod";
import { InputError, messageOf } from "../paper/errors.js";
import type { SectionKind } from "../paper/paper.js";
import { oneLine, type Block, type Draft } from "./draft.js";
import { child, elements, rawText, type Element } from "./xml/element.js";

const scalar = z.union([z.string(), z.number()]).transform(String).optional().catch(undefined);
const infons = z.record(z.string(), scalar).catch({});
const passage = z.object({ infons, text: scalar, sentences: z.array(z.object({ text: scalar })).catch([]) });
const document = z.object({
  id: scalar,
  pmid: scalar,
  pmcid: scalar,
  date: scalar,
  infons,
  passages: z.array(passage),
});
type Passage = z.infer<typeof passage>;
type Document = z.infer<typeof document>;

const collection = z.union([
  document.transform((one) => [one]),
  z.object({ documents: z.array(document) }).transform((all) => all.documents),
  z.object({ PubTator3: z.array(document) }).transform((all) => all.PubTator3),
]);
const file = z.union([collection, z.array(collection).transform((all) => all.flat())]);

const KINDS: Record<string, SectionKind | undefined> = {
  ABSTRACT: "ABSTRACT",
  INTRO: "INTRODUCTION",
  METHODS: "METHODS",
  RESULTS: "RESULTS",
  DISCUSS: "DISCUSSION",
  CONCL: "DISCUSSION",
};

export function readBiocJson(source: string): Draft[] {
  let json: unknown;
  try {
    json = JSON.parse(source);
  } catch (error) {
    throw new InputError(
      "MALFORMED_JSON",
      `The JSON is malformed or cut short (${messageOf(error)}). Download it again.`,
    );
  }
  const documents = file.safeParse(json);
  if (documents.success) return documents.data.map(draftOf);
  throw new InputError(
    "UNKNOWN_FORMAT",
    "The JSON is not BioC: it has no documents with passages. Send BioC, JATS, PDF or text.",
  );
}

export function readBiocXml(element: Element): Draft {
  const infonsOf = (parent: Element): Record<string, string> =>
    Object.fromEntries(elements(parent, "infon").map((infon) => [infon.attributes.key ?? "", rawText(infon).trim()]));
  return draftOf({
    id: rawText(child(element, "id")).trim(),
    infons: infonsOf(element),
    passages: elements(element, "passage").map((one) => ({
      infons: infonsOf(one),
      text: rawText(child(one, "text")),
      sentences: elements(one, "sentence").map((sentence) => ({ text: rawText(child(sentence, "text")) })),
    })),
  });
}

/** Offsets in BioC files count bytes, characters or neither, so the text is built from the passages alone. */
function draftOf({ id, pmid, pmcid, date, infons, passages }: Document): Draft {
  const front = passages[0]?.infons ?? {};
  // PubTator's abstracts have the PMID as their id. Other collections number documents as they like.
  const isPubmed = front.type === "title" && front.journal !== undefined;
  return {
    doi: front["article-id_doi"] ?? infons.doi ?? /doi: ?(10\.\S+)/.exec(front.journal ?? "")?.[1],
    pmid: front["article-id_pmid"] ?? pmid ?? (isPubmed ? id : undefined),
    pmcid: front["article-id_pmc"] ?? pmcid ?? (id?.startsWith("PMC") ? id : undefined),
    date: front.year ?? date,
    licence: front.license?.includes("creativecommons.org") ? front.license : (infons.license ?? front.license),
    blocks: blocksOf(passages),
  };
}

function blocksOf(passages: readonly Passage[]): Block[] {
  const blocks: Block[] = [];
  let current: string | undefined;
  passages.forEach(({ infons, text: whole, sentences }, index) => {
    const text = oneLine(whole?.trim() ? whole : sentences.map((sentence) => sentence.text ?? "").join(" "));
    const type = infons.type?.toLowerCase() ?? "paragraph";
    const part = infons.section_type?.toUpperCase() ?? (type.startsWith("abstract") ? "ABSTRACT" : "");
    if (/^(?:REF|ABBR|REVIEW_INFO)$/.test(part) || /^(?:ref|table|table_foot\w*|footnote\w*)$/.test(type)) return;
    if (index === 0 && /^(?:front|title)$/.test(type)) return void blocks.push({ role: "title", text });
    if (type.endsWith("caption")) return void blocks.push({ role: "caption", text });

    const depth = /title(?:_(\d))?$/.exec(type);
    const level = Number(depth?.[1] ?? 1) + Number(part === "ABSTRACT");
    if (part !== current && !(depth && level === 1))
      blocks.push({ role: "heading", text: "", level: 1, kind: KINDS[part] });
    current = part;
    blocks.push(depth ? { role: "heading", text, level, kind: KINDS[part] } : { role: "paragraph", text });
  });
  return blocks;
}
