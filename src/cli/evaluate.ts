import { readFile } from "node:fs/promises";
import { parse } from "node:path";
import { z } from "zod";
import type { Config } from "../config.js";
import { evaluate, type Prediction, type Report } from "../evaluate/evaluate.js";
import { readCraft, type Article } from "../evaluate/readCraft.js";
import { createPipeline } from "../index.js";
import { messageOf, SetupError } from "../paper/errors.js";

export interface EvaluateFlags {
  readonly craft: string;
  readonly split: string;
  readonly predictions?: string;
  readonly json?: true;
}

const line = z.object({
  file: z.string(),
  chains: z.array(z.object({ mentions: z.array(z.object({ spans: z.array(z.tuple([z.int(), z.int()])).min(1) })) })),
});

export async function evaluateCommand(
  config: Config,
  { craft, split, predictions, json }: EvaluateFlags,
): Promise<void> {
  const articles = await readCraft(craft, split);
  const report = evaluate(
    articles,
    await (predictions ? readPredictions(predictions, articles) : predict(config, articles)),
  );
  console.log(json ? JSON.stringify(report) : printReport(report));
}

async function predict({ model, limits }: Config, articles: readonly Article[]): Promise<Prediction[]> {
  const pipeline = await createPipeline(model);
  const predictions: Prediction[] = [];
  for (const { id, text } of articles) {
    const paper = await pipeline.resolve(text, { limits });
    if (paper.text !== text)
      throw new SetupError(
        `Article ${id} changes when it is read, so CRAFT's offsets do not fit. Check out CRAFT with LF line ends.`,
      );
    predictions.push(paper);
  }
  return predictions;
}

/** An article with no line counts as all missed. */
async function readPredictions(file: string, articles: readonly Article[]): Promise<Prediction[]> {
  const rows = new TextDecoder().decode(await readFile(file)).split("\n");
  const lines = rows.flatMap((row, index) => {
    try {
      return row.trim() ? [line.parse(JSON.parse(row))] : [];
    } catch (error) {
      throw new SetupError(
        `Line ${index + 1} of ${file} is not as \`resolve --format json\` prints it (${error instanceof z.ZodError ? "file and chains" : messageOf(error)}).`,
      );
    }
  });
  return articles.map(({ id }) => lines.find((one) => parse(one.file).name === id) ?? { chains: [] });
}

function printReport(report: Report): string {
  const row = (name: string, cells: readonly string[]): string =>
    name.padEnd(32) + cells.map((cell) => cell.padStart(11)).join("");
  const figure = ([column, value]: [string, number]): string =>
    value.toFixed(/^(?:links|named|added)$/.test(column) ? 0 : 2);
  const tables = Object.entries(report).map(([title, rows]) => [
    title,
    row("", Object.keys(Object.values(rows)[0] ?? {})),
    ...Object.entries(rows).map(([name, figures]) =>
      row(`  ${name}`, Object.entries(figures as Record<string, number>).map(figure)),
    ),
  ]);
  return tables.map((lines) => lines.join("\n")).join("\n\n");
}
