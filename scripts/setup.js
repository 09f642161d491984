// Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work in a fresh clone.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const under = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((path) => join(folder, path))];
const run = (command) =>
  execSync(command, { stdio: ["ignore", 2, 2], env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" } });

if (changed("package-lock.json") > changed("node_modules/.package-lock.json")) run("npm ci --include=dev");
const sources = [...under("src"), ...under("web"), "docs/queries.md", "scripts/build.js"];
if (sources.some((path) => changed(path) > changed("dist/.built"))) run("npm run --silent build");
