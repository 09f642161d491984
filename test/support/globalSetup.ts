import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfig } from "../../src/config.js";
import { installNeo4j } from "../../src/graph/local/installNeo4j.js";
import { startNeo4j } from "../../src/graph/local/startNeo4j.js";

/** Starts a Neo4j for each worker that runs system tests. It is never the user's, whatever NEO4J_URI says. */
export default async function setup(project) {
  // Short-lived servers start faster without Java's optimising compiler.
  process.env.JAVA_TOOL_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
  const ports = { preferUsualPorts: false, httpPort: undefined, boltPort: undefined };
  const options = { ...readConfig().local, ...ports, onStatus: console.error };
  await installNeo4j(options);
  const servers = await Promise.all(
    Array.from({ length: project.vitest.config.maxWorkers }, async () => {
      const dataDir = await mkdtemp(join(tmpdir(), "throughline-test-"));
      return { neo4j: await startNeo4j({ ...options, dataDir }), dataDir };
    }),
  );
  project.provide(
    "neo4j",
    servers.map(({ neo4j, dataDir }) => ({ ...neo4j.connection, browserUrl: neo4j.browserUrl, dataDir })),
  );
  return async () => {
    await Promise.all(servers.map(({ neo4j, dataDir }) => neo4j.stop().then(() => rm(dataDir, { recursive: true }))));
  };
}
