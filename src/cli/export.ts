import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Config } from "../config.js";
import { SetupError } from "../paper/errors.js";
import { createClient } from "./client.js";

const QUERY =
  "query ($id: ID!, $format: ExportFormat!) { paper(id: $id) { id content: export(format: $format) text } }";
const EXTENSIONS: Record<string, string | undefined> = { bioc: "xml", brat: "ann", text: "txt" };

export async function exportPapers(
  config: Config,
  ids: readonly string[],
  { format, out }: { format: string; out?: string },
): Promise<void> {
  if (!out && ids.length > 1 && format in EXTENSIONS)
    throw new SetupError(`One ${format} file holds one paper. Add --out to write a file for each.`);
  const client = createClient(config.client);
  for (const id of ids) {
    const { paper } = await client.request<{ paper: { id: string; content: string; text: string } | null }>(QUERY, {
      id,
      format: format.toUpperCase(),
    });
    if (!paper) {
      console.error(`${id}: NOT_FOUND: No paper has this id.`);
      process.exitCode = 1;
    } else if (out) {
      const stem = join(
        out,
        encodeURIComponent(paper.id.replace(/^(?:doi|pmcid|pmid):/, "").replace("text:", "text-")).replaceAll(
          "*",
          "%2A",
        ),
      );
      const file = `${stem}.${EXTENSIONS[format] ?? format}`;
      await mkdir(out, { recursive: true });
      await writeFile(file, paper.content);
      if (format === "brat") await writeFile(`${stem}.txt`, paper.text);
      console.log(file);
    } else process.stdout.write(paper.content);
  }
}
