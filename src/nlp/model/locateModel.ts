import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import type { Device } from "../../paper/device.js";
import { SetupError, messageOf } from "../../paper/errors.js";
import { MODEL_FILES, parseManifest, type Manifest } from "./manifest.js";

export interface ModelOptions {
  /** A folder, or `owner/name` on the Hugging Face hub. The default is the model that ships. */
  readonly model?: string | undefined;
  readonly hubUrl?: string | undefined;
  readonly hubToken?: string | undefined;
  /** Where hub models are kept once downloaded. */
  readonly cacheDir?: string | undefined;
  readonly threads?: number | undefined;
  /** The default, `auto`, takes CUDA where it works and else the CPU. */
  readonly device?: Device | "auto" | undefined;
}

export interface ModelFolder {
  readonly folder: string;
  readonly manifest: Manifest;
  /** Differs whenever anything that shapes the results does. */
  readonly version: string;
}

const SHIPPED = fileURLToPath(new URL("../../../models/craft-minilm", import.meta.url));
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

const sha256 = (data: Uint8Array | string): string => createHash("sha256").update(data).digest("hex");

/** Finds a model, downloading it if need be, without loading it. */
export async function locateModel(options: ModelOptions = {}): Promise<ModelFolder> {
  const { model = SHIPPED } = options;
  const folder = !existsSync(model) && HUB_NAME.test(model) ? await download(model, options) : model;
  const missing = ["manifest.json", ...MODEL_FILES].find((file) => !existsSync(join(folder, file)));
  if (missing) {
    throw new SetupError(`${folder} has no ${missing}. THROUGHLINE_MODEL takes a model folder or a hub name.`);
  }
  const manifest = parseManifest(await readFile(join(folder, "manifest.json"), "utf8"), model);
  return { folder, manifest, version: `${manifest.name}@${sha256(JSON.stringify(manifest)).slice(0, 12)}` };
}

async function download(name: string, options: ModelOptions): Promise<string> {
  const { hubUrl = "https://huggingface.co", cacheDir = envPaths("throughline", { suffix: "" }).cache } = options;
  const folder = join(cacheDir, "models", name);
  if (existsSync(join(folder, "manifest.json"))) return folder;

  const get = async (file: string): Promise<Buffer> => {
    try {
      const headers: Record<string, string> = options.hubToken ? { authorization: `Bearer ${options.hubToken}` } : {};
      const response = await fetch(`${hubUrl}/${name}/resolve/main/${file}`, { headers });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return Buffer.from(await response.arrayBuffer());
    } catch (error) {
      throw new SetupError(`${name} is no folder here, and the hub gave no ${file} for it (${messageOf(error)}).`);
    }
  };
  const save = async (file: string, bytes: Buffer): Promise<void> => {
    const partial = join(folder, randomUUID());
    await writeFile(partial, bytes);
    await rename(partial, join(folder, file));
  };

  const description = await get("manifest.json");
  const manifest = parseManifest(description.toString(), name);
  await mkdir(folder, { recursive: true });
  for (const file of MODEL_FILES) {
    const bytes = await get(file);
    if (sha256(bytes) !== manifest.sha256[file]) {
      throw new SetupError(`${file} of ${name} does not match the hash in its manifest. Try again.`);
    }
    await save(file, bytes);
  }
  await save("manifest.json", description); // last, as it marks the folder complete
  return folder;
}
