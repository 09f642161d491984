// Runs an exported encoder over each article and writes what the linker is shown of it.
// Usage: tsx training/features.ts RUN_DIR ENCODER_DIR EXCERPTS NAME_THRESHOLD TEXT_FILE…
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, parse } from "node:path";
import { deserialize, serialize } from "node:v8";
import { flatten, linkingTask } from "../src/nlp/coreference/linkingTask.js";
import { mentionVectors } from "../src/nlp/coreference/mentionFeatures.js";
import { encode, type Encoding } from "../src/nlp/encode.js";
import { loadEncoder } from "../src/nlp/model/loadEncoder.js";
import { encoderLayout } from "../src/nlp/model/manifest.js";
import { identifyNames } from "../src/nlp/names/identifyNames.js";
import { parseLexicon } from "../src/nlp/names/lexicon.js";
import { tagNames } from "../src/nlp/names/tagNames.js";
import { segment } from "../src/nlp/segment.js";
import { at } from "../src/paper/collections.js";

const [run = ".", encoderFolder = ".", excerpts = "0", nameThreshold = "", ...files] = process.argv.slice(2);
const layout = encoderLayout.parse(JSON.parse(await readFile(join(run, "layout.json"), "utf8")));
const encoder = await loadEncoder(encoderFolder, layout, { device: "cpu" });
const lexicon = parseLexicon(await readFile(join(run, "model", "lexicon.json"), "utf8"));
for (const folder of ["encodings", "tasks"]) await mkdir(join(run, folder), { recursive: true });

/** Encoding is the slow part, and stays the same while features are tried. */
async function encodingOf(file: string): Promise<Encoding> {
  const saved = join(run, "encodings", parse(file).name);
  if (existsSync(saved)) return deserialize(await readFile(saved)) as Encoding;
  const encoding = await encode(encoder, segment(await readFile(file, "utf8")).words);
  await writeFile(saved, serialize(encoding));
  return encoding;
}

/** Some sentences as a text of their own. People resolve abstracts too, where little recurs. */
function excerpt({ words, spans }: Encoding, from: number, count: number): Encoding {
  const first = words.findIndex((word) => word.sentence >= from);
  const last = words.findLastIndex((word) => word.sentence < from + count);
  return {
    words: words.slice(first, last + 1),
    spans: spans
      .filter((span) => span.first >= first && span.last <= last)
      .map((span) => ({ ...span, first: span.first - first, last: span.last - first })),
  };
}

async function writeTask(name: string, encoding: Encoding): Promise<void> {
  const { words } = encoding;
  const names = identifyNames(words, tagNames(encoding, lexicon, Number(nameThreshold)), lexicon);
  const { candidates, features, shortlists, pairsOf } = linkingTask(encoding, names);
  const path = join(run, "tasks", name);
  await writeFile(`${path}.vectors`, mentionVectors(words, candidates));
  await writeFile(`${path}.mentions`, flatten(features));
  await writeFile(`${path}.pairs`, flatten(candidates.flatMap(pairsOf)));
  const rows = candidates.map(({ pieces, index }) => ({
    spans: pieces.map(({ first, last }) => [at(words, first).start, at(words, last).end]),
    shortlist: at(shortlists, index).map((other) => other.index),
  }));
  await writeFile(`${path}.json`, JSON.stringify(rows));
}

const EXCERPT_SENTENCES = [12, 2, 4, 30, 3, 7];
for (const file of files) {
  const encoding = await encodingOf(file);
  const { name } = parse(file);
  await writeTask(name, encoding);
  const sentences = encoding.words.at(-1)?.sentence ?? 0;
  for (let index = 0; index < Number(excerpts); index++) {
    const from = Math.floor((index * sentences) / Number(excerpts));
    await writeTask(
      `${name}-${index}`,
      excerpt(encoding, from, at(EXCERPT_SENTENCES, index % EXCERPT_SENTENCES.length)),
    );
  }
}
