// Times the built pipeline in a process of its own, so that the peak memory is its alone. Usage: TEXT_FILE…
import { readFile } from "node:fs/promises";
import type * as annotating from "../src/nlp/annotate.js";
import type * as loading from "../src/nlp/model/loadModel.js";
import { readConfig } from "../src/config.js";
import { root, secondsOf } from "./measure.js";

const { annotate } = (await import(root("dist/nlp/annotate.js"))) as typeof annotating;
const { loadModel } = (await import(root("dist/nlp/model/loadModel.js"))) as typeof loading;

const loaded = await loadModel(readConfig().model);
// Windows overlap in time, so this counts the time for which any is in the encoder.
let [inEncoder, running, since] = [0, 0, 0];
const run: typeof loaded.encoder.run = async (inputs) => {
  if (running++ === 0) since = performance.now();
  const outputs = await loaded.encoder.run(inputs);
  if (--running === 0) inEncoder += (performance.now() - since) / 1000;
  return outputs;
};
const model = { ...loaded, encoder: { ...loaded.encoder, run } };

await annotate(model, await readFile(root("examples/made-up-lens.txt"), "utf8"));
const [seconds, encoderSeconds]: [number[], number[]] = [[], []];
for (const file of process.argv.slice(2)) {
  const text = await readFile(file, "utf8");
  inEncoder = 0;
  seconds.push(await secondsOf(() => annotate(model, text)));
  encoderSeconds.push(inEncoder);
}
console.log(JSON.stringify({ seconds, encoderSeconds, megabytes: process.resourceUsage().maxRSS / 1024 }));
