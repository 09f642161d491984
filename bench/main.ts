import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { program } from "commander";
import { benchGraph } from "./graph.js";
import { benchPipeline } from "./pipeline.js";

const { craft, python, papers, ...graph } = program
  .name("npm run bench --")
  .description("Run it when nothing else runs.")
  .option("--craft <dir>", "time the pipeline on the development articles of this CRAFT checkout")
  .option("--python <program>", "time the peers too, with the Python of training/environment.yml")
  .option("--papers <dir>", "time ingestion and queries on this folder of papers")
  .option("--resolve <n>", "run the model on only this many of them, and store repeats for the rest", Number)
  .option("--cache <dir>", "keep the model's results for those papers here, for the next run")
  .parse()
  .opts<{ craft?: string; python?: string; papers?: string; resolve?: number; cache?: string }>();
if (!craft && !papers) program.help({ error: true });

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model ?? "a processor"}, Node ${process.version}`);
const scratch = await mkdtemp(join(tmpdir(), "throughline-bench-"));
try {
  if (craft) await benchPipeline(craft, python, scratch);
  if (papers) await benchGraph({ papers, ...graph }, scratch);
} finally {
  await rm(scratch, { recursive: true });
}
