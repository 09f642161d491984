// Finds the outside programs that tests need, and installs those that are missing.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { readConfig } from "../../src/config.js";

const succeeds = (command, ...args) => spawnSync(command, args, { stdio: "ignore" }).status === 0;
const cached = (...path) => join(readConfig().local.cacheDir, ...path);
const onPath = (...names) =>
  (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

const fromConda = (folder, ...packages) =>
  ["micromamba", "conda"].some((conda) =>
    succeeds(conda, "create", "-y", "-p", folder, "-c", "conda-forge", ...packages),
  );
// Two test files may want a package at once, and a second apt would fail instead of waiting.
const fromDebian = (name) =>
  succeeds("flock", join(tmpdir(), "throughline-apt.lock"), "sh", "-c", `apt-get update && apt-get install -y ${name}`);

function findOrInstall(paths, install) {
  if (!paths.some(existsSync)) install();
  return paths.find(existsSync);
}

export function redisProgram() {
  const found = findOrInstall(
    [...onPath("valkey-server", "redis-server"), cached("valkey/bin/valkey-server")],
    () => fromConda(cached("valkey"), "valkey-server") || fromDebian("redis-server"),
  );
  if (!found) throw new Error("Install Redis or Valkey to run the tests of workers.");
  return found;
}

export function chromiumProgram() {
  const found =
    process.env.CHROMIUM ??
    findOrInstall(onPath("chromium", "chromium-browser", "google-chrome"), () => fromDebian("chromium"));
  if (!found) throw new Error("These tests need Chromium. Install it, or set CHROMIUM to its path.");
  return found;
}

/** The environment that gives a process software Vulkan, or nothing where that cannot be installed. */
export function softwareVulkan() {
  const driver = findOrInstall([cached("vulkan/share/vulkan/icd.d/lvp_icd.x86_64.json")], () =>
    fromConda(cached("vulkan"), "mesa-lavapipe", "libvulkan-loader"),
  );
  return driver && { LD_LIBRARY_PATH: cached("vulkan/lib"), VK_ICD_FILENAMES: driver };
}
