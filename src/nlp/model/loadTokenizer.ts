import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { loadRuntime } from "./openGraph.js";

export interface Tokenizer {
  /** At least one wordpiece id for any word. */
  readonly toPieces: (word: string) => number[];
  readonly open: number;
  readonly close: number;
}

/** Loads the `tokenizer.json` of a model folder. Words go in singly, so no offsets are needed. */
export async function loadTokenizer(folder: string): Promise<Tokenizer> {
  await loadRuntime();
  const { PreTrainedTokenizer } = await import("@xenova/transformers");
  const definition: unknown = JSON.parse(await readFile(join(folder, "tokenizer.json"), "utf8"));
  const tokenizer = new PreTrainedTokenizer(definition, {});
  const [open, unknown, close] = tokenizer.encode("[UNK]") as [number, number, number];
  const toPieces = (word: string): number[] => {
    const pieces = tokenizer.encode(word, { add_special_tokens: false });
    return pieces.length > 0 ? pieces : [unknown];
  };
  return { toPieces, open, close };
}
