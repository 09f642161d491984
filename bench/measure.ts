import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { at } from "../src/paper/collections.js";

export const root = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const CLI = root("dist/cli/main.js");

export const percentile = (values: readonly number[], share: number): number =>
  at(
    values.toSorted((a, b) => a - b),
    Math.ceil(share * values.length) - 1,
  );
export const median = (values: readonly number[]): number => percentile(values, 0.5);

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export async function outputOf(program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 29 })).stdout;
}

export function report(name: string, value: number, unit: string): void {
  console.log(`${name.padEnd(64)}${value.toFixed(Math.abs(value) < 100 ? 2 : 0).padStart(10)} ${unit}`);
}
