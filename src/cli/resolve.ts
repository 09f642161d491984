import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Config } from "../config.js";
import {
  createPipeline,
  exportPaper,
  readPapers,
  replaceablesOf,
  resolveText,
  type ExportFormat,
  type Pipeline,
  type ResolvedPaper,
} from "../index.js";
import { problemOf, SetupError } from "../paper/errors.js";
import { describeChains } from "./describeChains.js";
import { expandInputs, readInput } from "./expandInputs.js";

function print(format: string, file: string, paper: ResolvedPaper): string {
  if (format === "chains") return describeChains(paper);
  if (format === "json") return `${JSON.stringify({ file, ...paper })}\n`;
  if (format === "resolved") return `${resolveText(paper.text, replaceablesOf(paper)).text.trimEnd()}\n`;
  return exportPaper(format.toUpperCase() as ExportFormat, paper, paper);
}

export async function resolve({ limits, model }: Config, names: readonly string[], format: string): Promise<void> {
  let pipeline: Pipeline | undefined;
  let printed = 0;
  for (const { name } of await expandInputs(names)) {
    const bytes = name === "-" ? buffer(process.stdin) : readInput(name, limits);
    const filename = name === "-" ? null : basename(name);
    const papers = await bytes
      .then((read) => readPapers(read, { filename, limits }))
      .catch((error: unknown) => [problemOf(error)]);
    for (const paper of papers) {
      if ("code" in paper) {
        console.error(`${name}: ${paper.code}: ${paper.message}`);
        process.exitCode = 1;
        continue;
      }
      if (printed++ > 0 && (format === "bioc" || format === "brat")) {
        throw new SetupError(
          `One ${format} file holds one paper, so only the first was printed. Resolve them one at a time.`,
        );
      }
      pipeline ??= await createPipeline(model);
      process.stdout.write(print(format, name, await pipeline.annotate(paper)));
    }
  }
}
