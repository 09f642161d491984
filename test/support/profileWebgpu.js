// Resolves a file on WebGPU with ONNX Runtime's profiler on, and prints the paper. Usage: FILE PROFILE_FOLDER
import { readFile } from "node:fs/promises";
import { join } from "node:path";

const [file, folder] = process.argv.slice(2);
const built = (path) => import(new URL(`../../dist/${path}`, import.meta.url));
const { InferenceSession } = await (await built("nlp/model/openGraph.js")).loadRuntime();
const create = InferenceSession.create.bind(InferenceSession);
let encoder;
InferenceSession.create = (path, options) =>
  options.executionProviders.includes("webgpu")
    ? (encoder = create(path, { ...options, enableProfiling: true, profileFilePrefix: join(folder, "profile") }))
    : create(path, options);

const pipeline = await (await built("index.js")).createPipeline({ device: "webgpu" });
console.log(JSON.stringify(await pipeline.resolve(await readFile(file))));
(await encoder).endProfiling();
