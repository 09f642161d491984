import { join } from "node:path";
import type { Device } from "../../paper/device.js";
import { SetupError, messageOf } from "../../paper/errors.js";
import { loadTokenizer, type Tokenizer } from "./loadTokenizer.js";
import type { ModelOptions } from "./locateModel.js";
import type { EncoderLayout } from "./manifest.js";
import { defaultThreads, openGraph, type Graph } from "./openGraph.js";
import { openGraphPool } from "./openGraphPool.js";

export interface Encoder extends EncoderLayout {
  readonly tokenizer: Tokenizer;
  readonly run: Graph<"words" | "tags" | "labels">;
  readonly device: Device;
  /** How many windows go through at once. */
  readonly batchWindows: number;
  /** How many batches it can work on side by side. */
  readonly copies: number;
}

const GPU_BATCH_WINDOWS = 32;

const REMEDIES: Record<Exclude<Device, "cpu">, string> = {
  cuda: "It needs an NVIDIA GPU and the libraries that docs/operations.md lists.",
  webgpu: "It needs a GPU with a Vulkan or Metal driver.",
};

export async function loadEncoder(folder: string, layout: EncoderLayout, options: ModelOptions = {}): Promise<Encoder> {
  const [opened, tokenizer] = await Promise.all([openOnDevice(folder, options), loadTokenizer(folder)]);
  return { ...layout, ...opened, tokenizer };
}

type Opened = Pick<Encoder, "run" | "device" | "batchWindows" | "copies">;

function openOnDevice(folder: string, options: ModelOptions): Promise<Opened> {
  const { device: wanted = "auto", threads = defaultThreads() } = options;
  const open = async (device: Device): Promise<Opened> => {
    // Integer arithmetic is for the CPU alone. It scales to its input, so a batch would make windows affect each other.
    if (device === "cpu")
      return { ...(await openGraphPool(join(folder, "encoder.onnx"), threads)), device, batchWindows: 1 };
    const run = await openGraph(join(folder, "encoder-float.onnx"), threads, device);
    return { run, copies: 1, device, batchWindows: GPU_BATCH_WINDOWS };
  };

  if (wanted === "cpu") return open("cpu");
  // WebGPU cannot tell us whether its adapter is a software renderer, so it runs only when asked for.
  if (wanted === "auto") return open("cuda").catch(() => open("cpu"));
  return open(wanted).catch((error: unknown) => {
    const [cause = ""] = messageOf(error).split("\n");
    throw new SetupError(`The device ${wanted} is not available. ${REMEDIES[wanted]} ONNX Runtime says: ${cause}`);
  });
}
