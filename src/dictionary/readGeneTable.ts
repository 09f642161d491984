import type { DictionaryTerm } from "../paper/dictionary.js";
import { InputError } from "../paper/errors.js";
import { brokenLine, type NumberedLine } from "./numberedLines.js";

const cellsOf = (text: string): string[] =>
  text.split("\t").map((cell) =>
    cell
      .trim()
      .replace(/^"(.*)"$/, "$1")
      .replaceAll('""', '"'),
  );
const headingOf = (cell: string): string =>
  cell
    .toLowerCase()
    .replace(/\(.*\)/, "")
    .replace(/[^a-z]/g, "");

/** The headings of HGNC's complete set and custom downloads, and of MGI's marker list and INDRA's cut of it. */
const COLUMNS = {
  id: /^(?:hgncid|mgiaccessionid|id)$/,
  symbol: /^(?:approved|marker)?symbol$/,
  name: /^(?:approved|marker)?name$/,
  synonyms: /^(?:(?:marker)?synonyms|(?:alias|prev(?:ious)?)(?:symbol|name)s?)$/,
  status: /^status$/,
  feature: /^featuretype$/,
};

export function isGeneTableHeader(text: string): boolean {
  const headings = cellsOf(text).map(headingOf);
  return [COLUMNS.id, COLUMNS.symbol].every((column) => headings.some((heading) => column.test(heading)));
}

/** The genes of a tab-separated HGNC or MGI file. Withdrawn symbols and markers that are no gene are left out. */
export async function* readGeneTable(
  header: NumberedLine,
  lines: AsyncIterable<NumberedLine>,
): AsyncGenerator<DictionaryTerm> {
  const headings = cellsOf(header.text).map(headingOf);
  const prefix = headings.includes("hgncid") ? "HGNC" : "MGI";
  if (headings.includes("id") && !headings.includes("ensembl")) {
    throw new InputError(
      "UNKNOWN_FORMAT",
      'The table does not say whose ids it has. Head their column "HGNC ID" or "MGI Accession ID".',
    );
  }
  // Custom downloads part values with commas, which the names in other files hold as text.
  const separator = headings.includes("approvedsymbol") ? ", " : "|";
  for await (const line of lines) {
    if (line.text.trim() === "") continue;
    const cells = cellsOf(line.text);
    if (cells.length < 2 || cells.slice(headings.length).some(Boolean)) {
      throw brokenLine(line, `it has ${cells.length} tab-separated cells, and the header has ${headings.length}`);
    }
    const under = (column: keyof typeof COLUMNS): string[] =>
      cells.filter((cell, index) => cell && COLUMNS[column].test(headings[index] ?? ""));
    const [[id = ""], [label], [status = ""], [feature = "gene"]] = [
      under("id"),
      under("symbol"),
      under("status"),
      under("feature"),
    ];
    if (/withdrawn|^W$/i.test(status) || !/\bgene\b/.test(feature)) continue;
    const number = new RegExp(`^(?:${prefix}:)?(\\d+)$`).exec(id)?.[1];
    if (!number || !label) throw brokenLine(line, number ? "the gene has no symbol" : `the id is not an ${prefix} id`);
    const synonyms = [...under("name"), ...under("synonyms").flatMap((cell) => cell.split(separator))];
    yield { id: `${prefix}:${number}`, type: "GENE", label, synonyms, formerIds: [] };
  }
}
