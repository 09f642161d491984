import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseLexicon, type Lexicon } from "../names/lexicon.js";
import { loadEncoder, type Encoder } from "./loadEncoder.js";
import { locateModel, type ModelOptions } from "./locateModel.js";
import type { Manifest } from "./manifest.js";
import { openGraph, type Graph } from "./openGraph.js";

export interface Linker {
  readonly describeMentions: Graph<"states">;
  readonly scorePairs: Graph<"scores">;
}

export interface Model {
  readonly version: string;
  readonly thresholds: Manifest["thresholds"];
  readonly calibration: Manifest["calibration"];
  readonly encoder: Encoder;
  readonly linker: Linker;
  readonly lexicon: Lexicon;
}

/** Loads a model once, for any number of papers. */
export async function loadModel(options: ModelOptions = {}): Promise<Model> {
  const { folder, manifest, version } = await locateModel(options);
  const [encoder, lexicon, describeMentions, scorePairs] = await Promise.all([
    loadEncoder(folder, manifest.encoder, options),
    readFile(join(folder, "lexicon.json"), "utf8").then(parseLexicon),
    openGraph(join(folder, "mentions.onnx"), options.threads),
    openGraph(join(folder, "pairs.onnx"), options.threads),
  ]);
  const { thresholds, calibration } = manifest;
  return { version, thresholds, calibration, encoder, lexicon, linker: { describeMentions, scorePairs } };
}
