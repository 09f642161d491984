import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { SETTINGS } from "../../src/config.js";
import { ERROR_CODES } from "../../src/paper/errors.js";
import { root } from "../support/processes.js";

// Node's own loader, so that this is the same copy of graphql that the built schema uses.
const require = createRequire(import.meta.url);
const { printSchema } = require("graphql");
const schema = require(root("dist/server/buildSchema.js")).buildSchema();
const read = (...path) => readFileSync(root(...path), "utf8");

test("schema.graphql is up to date (npm run schema writes it)", () => {
  expect(read("schema.graphql")).toBe(`${printSchema(schema)}\n`);
});

test("every type, field, argument and value has a description", () => {
  const parts = Object.values(schema.getTypeMap())
    .filter((type) => !type.name.startsWith("__"))
    .flatMap((type) => [
      type,
      ...(type.getValues?.() ?? []),
      ...Object.values(type.getFields?.() ?? {}).flatMap((field) => [field, ...(field.args ?? [])]),
    ]);
  expect(parts.filter((part) => !part.description).map((part) => part.name)).toEqual([]);
});

test("the docs list every setting and every error code", () => {
  const firstColumn = (page) => [...read("docs", page).matchAll(/^\| `([A-Z\d_]+)`/gm)].map((row) => row[1]);
  expect(firstColumn("settings.md").sort()).toEqual(Object.keys(SETTINGS.shape).sort());
  expect(firstColumn("inputs.md")).toEqual(expect.arrayContaining(Object.keys(ERROR_CODES)));
});

test("one ONNX Runtime is installed, as two clash in one process", () => {
  const { packages } = JSON.parse(read("package-lock.json"));
  expect(Object.keys(packages).filter((path) => path.endsWith("/onnxruntime-node"))).toHaveLength(1);
});

test("the shipped model matches its manifest, and is under 45 MB", () => {
  const folder = "models/craft-minilm";
  const files = readdirSync(root(folder))
    .filter((name) => name !== "manifest.json")
    .map((name) => [name, readFileSync(root(folder, name))]);
  const hashes = Object.fromEntries(
    files.map(([name, bytes]) => [name, createHash("sha256").update(bytes).digest("hex")]),
  );
  expect(hashes).toEqual(JSON.parse(read(folder, "manifest.json")).sha256);
  expect(files.reduce((size, [, bytes]) => size + bytes.length, 0)).toBeLessThan(45e6);
});
