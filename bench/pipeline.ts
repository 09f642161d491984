import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { at } from "../src/paper/collections.js";
import { CLI, median, outputOf, report, root, secondsOf } from "./measure.js";

interface Timing {
  readonly seconds: number[];
  readonly encoderSeconds: number[];
  readonly megabytes: number;
}

const timed = async (program: string, ...args: string[]): Promise<Timing> =>
  JSON.parse(await outputOf(program, ...args)) as Timing;
const ours = (...files: string[]): Promise<Timing> =>
  timed(process.execPath, "--import", "tsx", root("bench/timePipeline.ts"), ...files);
const ratios = (over: readonly number[], under: readonly number[]): number[] =>
  over.map((value, index) => value / at(under, index));

/** From text to chains and names, on CRAFT's development articles. `python` has PyTorch, for the peers. */
export async function benchPipeline(craft: string, python: string | undefined, scratch: string): Promise<void> {
  const ids = (await readFile(join(craft, "articles/ids/craft-ids-dev.txt"), "utf8")).trim().split(/\s+/);
  const files = ids.map((id) => join(craft, `articles/txt/${id}.txt`));
  const all = await ours(...files);
  report("A paper", median(all.seconds), "s");
  report("Of that, outside the encoder", 100 - 100 * median(ratios(all.encoderSeconds, all.seconds)), "%");
  report("Peak memory", all.megabytes, "MB");

  const typical = all.seconds.indexOf(median(all.seconds));
  const text = await readFile(at(files, typical), "utf8");
  const [long, short] = [join(scratch, "long.txt"), join(scratch, "abstract.txt")];
  await Promise.all([writeFile(long, `${text}\n`.repeat(10)), writeFile(short, text.slice(0, 2000))]);
  const tenfold = await ours(long);
  report("A text ten times as long takes", at(tenfold.seconds, 0) / at(all.seconds, typical), "times as long");
  report("Its peak memory", tenfold.megabytes, "MB");
  const starts: number[] = [];
  while (starts.length < 5) starts.push(await secondsOf(() => outputOf(process.execPath, CLI, "resolve", short)));
  report("`resolve` on an abstract, start-up included", median(starts), "s");

  for (const [peer, name] of Object.entries({ fcoref: "F-Coref's architecture", bert: "BERT-base alone" })) {
    if (!python) return;
    const theirs = await timed(python, root("bench/peers.py"), peer, ...files);
    report(`${name}, for a paper`, median(theirs.seconds), "s");
    report(`${name} takes`, median(ratios(theirs.seconds, all.seconds)), "times as long");
    report(`${name} takes`, theirs.megabytes / all.megabytes, "times the memory");
  }
}
