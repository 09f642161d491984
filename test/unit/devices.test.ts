import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createPipeline } from "../../src/index.js";
import { root, workbench } from "../support/processes.js";
import { softwareVulkan } from "../support/programs.js";

const bench = workbench();
const FILE = root("examples/made-up-lens.txt");
const NO_GPU = { VK_ICD_FILENAMES: root("none.json") };

const linksOf = ({ chains }) =>
  new Set(chains.flatMap(({ mentions }) => mentions.slice(1).map(({ spans }) => `${mentions[0].spans} ← ${spans}`)));

test("WebGPU does the matrix products, and agrees with the CPU", { timeout: 400_000 }, async ({ skip }) => {
  const vulkan = softwareVulkan();
  skip(!vulkan && !process.env.CI, "Software Vulkan needs Linux on x64, with micromamba or conda.");
  const folder = bench.folder();
  const run = bench.launch(process.execPath, [root("test/support/profileWebgpu.js"), FILE, folder], vulkan);
  expect(await run.exited, run.stderr).toBe(0);

  const events = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), "utf8"));
  const providers = events
    .filter(({ args }) => /MatMul|Gemm/.test(args?.op_name) && args.provider)
    .map(({ args }) => args.provider);
  expect(providers.length).toBeGreaterThan(70);
  expect(new Set(providers)).toEqual(new Set(["WebGpuExecutionProvider"]));

  const onGpu = linksOf(JSON.parse(run.stdout));
  const onCpu = linksOf(await (await createPipeline({ device: "cpu" })).resolve(readFileSync(FILE)));
  expect(onCpu.size).toBeGreaterThan(15);
  expect([...onCpu].filter((link) => onGpu.has(link)).length / Math.max(onCpu.size, onGpu.size)).toBeGreaterThan(0.9);
});

test.each([
  ["resolve", "cuda"],
  ["resolve", "webgpu"],
  ["serve", "cuda"],
])("`%s` says so when %s is absent", async (command, device) => {
  const { code, stdout, stderr } = await bench.run([command, FILE], {
    ...NO_GPU,
    THROUGHLINE_PORT: "0",
    THROUGHLINE_DEVICE: device,
  });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toContain(`The device ${device} is not available`);
});
