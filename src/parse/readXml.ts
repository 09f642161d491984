import { InputError } from "../paper/errors.js";
import type { Limits } from "../paper/limits.js";
import { shorten } from "../paper/span.js";
import type { Draft } from "./draft.js";
import { readBiocXml } from "./readBioc.js";
import { readJats } from "./readJats.js";
import { readPubmed } from "./readPubmed.js";
import { readTei } from "./readTei.js";
import { child, elements, findAll, plainText, type Element } from "./xml/element.js";
import { parseXml } from "./xml/parseXml.js";

/** For each element that holds a paper: the children that tell it from a namesake, and its reader. */
const READERS: Record<string, [parts: string[], read: (record: Element) => Draft]> = {
  article: [["front", "body"], readJats],
  PubmedArticle: [["MedlineCitation"], readPubmed],
  PubmedBookArticle: [["BookDocument"], readPubmed],
  TEI: [["teiHeader", "text"], readTei],
  document: [["passage"], readBiocXml],
};

/** Reads every paper in an XML file, whatever wraps them: efetch, OAI-PMH, a collection or nothing. */
export function readXml(source: string, limits: Limits): Draft[] {
  const document = parseXml(source, limits);
  const drafts = findAll(document, ...Object.keys(READERS)).flatMap((record) => {
    const [parts, read] = READERS[record.name] ?? [];
    return read && parts?.some((part) => child(record, part)) ? [read(record)] : [];
  });
  if (drafts.length > 0) return drafts;
  const root = shorten(elements(document)[0]?.name ?? "", 60);
  const complaint = shorten(plainText(findAll(document, "error", "ERROR")[0]), 200);
  throw new InputError(
    "UNKNOWN_FORMAT",
    complaint
      ? `The XML is a service's error reply ("${complaint}"), not a paper. Download it again.`
      : `The XML, whose root is <${root}>, holds no paper. Send JATS, BioC, PubMed XML or GROBID TEI.`,
  );
}
