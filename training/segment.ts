// Writes the product's own words and wordpieces for each article, so that what is trained is what runs.
// Usage: tsx training/segment.ts RUN_DIR TEXT_FILE…
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, parse } from "node:path";
import { loadTokenizer } from "../src/nlp/model/loadTokenizer.js";
import { segment } from "../src/nlp/segment.js";
import { wordInputs } from "../src/nlp/wordInputs.js";

const [run = ".", ...files] = process.argv.slice(2);
const tokenizer = await loadTokenizer(join(run, "model"));
await mkdir(join(run, "words"), { recursive: true });
for (const file of files) {
  const { words } = segment(await readFile(file, "utf8"));
  const inputs = wordInputs(words, tokenizer.toPieces);
  const rows = words.map(({ start, end }, index) => ({ start, end, ...inputs[index] }));
  await writeFile(join(run, "words", `${parse(file).name}.json`), JSON.stringify(rows));
}
