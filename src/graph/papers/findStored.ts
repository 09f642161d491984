import type { Paper, PaperIds } from "../../paper/paper.js";
import type { Run } from "../database.js";
import { digest } from "./toRows.js";

export interface StoredPaper extends PaperIds {
  readonly id: string;
  readonly fingerprint: string;
  readonly abstractOnly: boolean;
  readonly model: string;
}

/** The id that a paper gets when it is new. */
export function newPaperId({ doi, pmcid, pmid, text }: PaperIds & { readonly text?: string }): string {
  return doi ? `doi:${doi}` : pmcid ? `pmcid:${pmcid}` : pmid ? `pmid:${pmid}` : `text:${digest(text)}`;
}

export function fingerprintOf({ title, text, sections }: Paper): string {
  return digest(
    title,
    text,
    sections.map(({ title, kind, parent, span }) => [title, kind, parent, span]),
  );
}

/** The stored papers that share any id with this one, full texts first. There are two when it bridges them. */
export function findStored(run: Run, paper: PaperIds & { readonly text?: string }): Promise<StoredPaper[]> {
  const { doi, pmid, pmcid } = paper;
  return run<StoredPaper>(
    `MATCH (p:Paper) WHERE p.id = $id OR p.doi = $doi OR p.pmid = $pmid OR p.pmcid = $pmcid
    RETURN p.id AS id, p.doi AS doi, p.pmid AS pmid, p.pmcid AS pmcid, p.fingerprint AS fingerprint,
      p.abstractOnly AS abstractOnly, p.model AS model
    ORDER BY abstractOnly, id`,
    { id: newPaperId(paper), doi, pmid, pmcid },
  );
}

/** Whether writing a paper would add nothing. An abstract adds nothing to its own full text. */
export function isUnchanged(paper: Paper, model: string, [stored, twin]: readonly StoredPaper[]): boolean {
  if (!stored) return false;
  if (paper.abstractOnly && !stored.abstractOnly) return true;
  const hasNewId = (["doi", "pmid", "pmcid"] as const).some(
    (kind) => paper[kind] !== null && paper[kind] !== stored[kind],
  );
  return !twin && !hasNewId && stored.model === model && stored.fingerprint === fingerprintOf(paper);
}
