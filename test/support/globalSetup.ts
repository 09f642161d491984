import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfig } from "../../src/config.js";
import { startNeo4j } from "../../src/graph/local/startNeo4j.js";

/** Starts the Neo4j that the system tests share. It is never the user's, whatever NEO4J_URI says. */
export default async function setup(project) {
  // Short-lived servers start faster without Java's optimising compiler.
  process.env.JAVA_TOOL_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
  const dataDir = await mkdtemp(join(tmpdir(), "throughline-test-"));
  const ports = { preferUsualPorts: false, httpPort: undefined, boltPort: undefined };
  const neo4j = await startNeo4j({ ...readConfig().local, ...ports, dataDir, onStatus: console.error });
  project.provide("neo4j", { ...neo4j.connection, browserUrl: neo4j.browserUrl, dataDir });
  return async () => {
    await neo4j.stop();
    await rm(dataDir, { recursive: true });
  };
}
