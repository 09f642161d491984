import { availableParallelism } from "node:os";
import type { Device } from "../../paper/device.js";

export interface Input {
  readonly data: Int32Array | Float32Array;
  readonly dims: readonly number[];
}

/** One ONNX file, ready to run. All of its outputs are flat float arrays. */
export type Graph<Output extends string> = (inputs: Record<string, Input>) => Promise<Record<Output, Float32Array>>;

export function integers(values: ArrayLike<number>): Input {
  return { data: new Int32Array(values), dims: [values.length] };
}

export function rows(data: Float32Array, count: number): Input {
  return { data, dims: [count, data.length / count] };
}

/** Imports ONNX Runtime. Whatever else imports it must wait for this. */
export async function loadRuntime(): Promise<typeof import("onnxruntime-node")> {
  // Its Linux build reports usage unless this is set before it loads.
  // eslint-disable-next-line no-restricted-properties
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const runtime = await import("onnxruntime-node");
  runtime.env.logLevel = "fatal"; // It throws its errors as well as printing them.
  return runtime;
}

export const defaultThreads = (): number => Math.min(availableParallelism(), 8);

export async function openGraph<Output extends string>(
  file: string,
  threads = defaultThreads(),
  device: Device = "cpu",
): Promise<Graph<Output>> {
  const { InferenceSession, Tensor } = await loadRuntime();
  const session = await InferenceSession.create(file, {
    executionProviders: [device],
    intraOpNumThreads: threads,
    interOpNumThreads: 1,
    // Idle threads that spin take the processor from Neo4j and from the other graphs.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
  return async (inputs) => {
    const feeds = Object.entries(inputs).map(([name, { data, dims }]) => {
      const tensor = data instanceof Int32Array ? new Tensor("int32", data, dims) : new Tensor("float32", data, dims);
      return [name, tensor] as const;
    });
    const outputs = Object.entries(await session.run(Object.fromEntries(feeds)));
    return Object.fromEntries(outputs.map(([name, tensor]) => [name, tensor.data])) as Record<Output, Float32Array>;
  };
}
