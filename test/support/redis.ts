import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { readConfig } from "../../src/config.js";

const succeeds = (command, ...args) => spawnSync(command, args, { stdio: "ignore" }).status === 0;

/** A Redis or Valkey server program: one that is installed, or else one from conda-forge or Debian. */
export function redisProgram() {
  const folder = join(readConfig().local.cacheDir, "valkey");
  const find = () =>
    ["valkey-server", "redis-server", join(folder, "bin/valkey-server")].find((program) =>
      succeeds(program, "--version"),
    );
  const installers = [
    ...["micromamba", "conda"].map(
      (conda) => () => succeeds(conda, "create", "-y", "-p", folder, "-c", "conda-forge", "valkey-server"),
    ),
    () => succeeds("apt-get", "update") && succeeds("apt-get", "install", "-y", "redis-server"),
  ];
  if (!find() && !installers.some((install) => install()))
    throw new Error("Install Redis or Valkey to run the tests of workers.");
  return find();
}
