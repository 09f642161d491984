import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseLexicon, type Lexicon } from "../names/lexicon.js";
import { loadTokenizer, type Tokenizer } from "./loadTokenizer.js";
import { locateModel, type ModelOptions } from "./locateModel.js";
import type { EncoderLayout, Manifest } from "./manifest.js";
import { openGraph, type Graph } from "./openGraph.js";

export interface Encoder extends EncoderLayout {
  readonly tokenizer: Tokenizer;
  readonly run: Graph<"words" | "tags" | "labels">;
}

export interface Linker {
  readonly describeMentions: Graph<"states">;
  readonly scorePairs: Graph<"scores">;
}

export interface Model {
  readonly version: string;
  readonly thresholds: Manifest["thresholds"];
  readonly encoder: Encoder;
  readonly linker: Linker;
  readonly lexicon: Lexicon;
}

export async function loadEncoder(folder: string, layout: EncoderLayout, threads?: number): Promise<Encoder> {
  const tokenizer = await loadTokenizer(folder);
  return { ...layout, tokenizer, run: await openGraph(join(folder, "encoder.onnx"), threads) };
}

/** Loads a model once, for any number of papers. */
export async function loadModel(options: ModelOptions = {}): Promise<Model> {
  const { folder, manifest, version } = await locateModel(options);
  return {
    version,
    thresholds: manifest.thresholds,
    encoder: await loadEncoder(folder, manifest.encoder, options.threads),
    lexicon: parseLexicon(await readFile(join(folder, "lexicon.json"), "utf8")),
    linker: {
      describeMentions: await openGraph(join(folder, "mentions.onnx"), options.threads),
      scorePairs: await openGraph(join(folder, "pairs.onnx"), options.threads),
    },
  };
}
