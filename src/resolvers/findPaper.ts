import { paperByAnyId } from "../graph/papers/listings.js";
import type { PaperRow } from "../graph/rows.js";
import { matchIdentifier } from "../paper/identifier.js";
import type { Context } from "./context.js";

/** A paper by its id, or by its DOI, PMCID or PMID in any spelling. */
export async function findPaper(context: Context, id: string): Promise<PaperRow | null> {
  const identifier = matchIdentifier(id);
  const paper = await context.find("Paper", id);
  return paper ?? (identifier && (await context.all(paperByAnyId, identifier.value))[0]) ?? null;
}
