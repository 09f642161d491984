import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readConfig } from "../src/config.js";
import { digest } from "../src/graph/papers/toRows.js";
import { annotate } from "../src/nlp/annotate.js";
import { loadModel } from "../src/nlp/model/loadModel.js";
import type { Annotations } from "../src/paper/annotations.js";
import { at, groupBy } from "../src/paper/collections.js";
import type { Paper } from "../src/paper/paper.js";
import { readPapers } from "../src/parse/readPapers.js";

export interface Resolved {
  readonly paper: Paper;
  readonly annotations: Annotations;
}

/** As many resolved papers as are asked for, by their number. */
export type Stock = (index: number) => Promise<Resolved>;

/**
 * Runs the model on the files, unless `cache` has its results. Past the last file the stock repeats them under other
 * ids. An entity that only one paper names is new in each repeat, so the graph gains entities as it would from new papers.
 */
export async function stockOf(files: readonly string[], cache: string): Promise<Stock> {
  const model = await loadModel(readConfig().model);
  await mkdir(cache, { recursive: true });
  const resolve = async (file: string): Promise<Resolved> => {
    const paper = at(await readPapers(await readFile(file)), 0);
    if ("code" in paper) throw paper;
    const kept = join(cache, `${digest(model.version, paper.text)}.json`);
    if (!existsSync(kept)) {
      await writeFile(`${kept}.part`, JSON.stringify(await annotate(model, paper.text)));
      await rename(`${kept}.part`, kept);
    }
    return { paper, annotations: JSON.parse(await readFile(kept, "utf8")) as Annotations };
  };

  const entities: string[] = [];
  for (const file of files)
    entities.push(...new Set((await resolve(file)).annotations.names.map((name) => name.entity)));
  const papersOf = groupBy(entities, (entity) => entity);

  return async (index) => {
    const { paper, annotations } = await resolve(at(files, index % files.length));
    if (index < files.length) return { paper, annotations };
    const names = annotations.names.map((name) =>
      papersOf.get(name.entity)?.length === 1 ? { ...name, entity: `${name.entity} ${index}` } : name,
    );
    return {
      paper: { ...paper, doi: `10.99999/repeat-${index}`, pmid: null, pmcid: null },
      annotations: { ...annotations, names },
    };
  };
}
