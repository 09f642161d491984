import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { SetupError } from "../../paper/errors.js";

export const NEO4J_VERSION = "5.26.30";
const BROWSER_VERSION = "5.24.0";

export interface Installation {
  readonly java: string;
  readonly classpath: string;
}

export interface InstallOptions {
  readonly cacheDir: string;
  readonly javaHome?: string | undefined;
  readonly onStatus: (message: string) => void;
}

const OTHERWISE = "or set NEO4J_URI to use another server.";
const POM = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>throughline</groupId><artifactId>local-neo4j</artifactId><version>1</version><packaging>pom</packaging>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>${NEO4J_VERSION}</version></dependency>
    <dependency><groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>${BROWSER_VERSION}</version></dependency>
  </dependencies>
</project>`;

const run = promisify(execFile);

/** Finds Java, and has Maven fetch Neo4j Community once. Neo4j is under the GPL, so it is never bundled. */
export async function installNeo4j({ cacheDir, javaHome, onStatus }: InstallOptions): Promise<Installation> {
  const java = javaHome ? join(javaHome, "bin", "java") : "java";
  const { stderr } = await run(java, ["-version"]).catch(() => {
    throw new SetupError(
      `Java was not found${javaHome ? " in JAVA_HOME" : ""}. Install Java 17 or 21 for the local Neo4j, ${OTHERWISE}`,
    );
  });
  const version = Number(/version "(?:1\.)?(\d+)/.exec(stderr)?.[1]);
  if (version < 17) throw new SetupError(`Java ${version} is too old for Neo4j. Install Java 17 or 21, ${OTHERWISE}`);

  const folder = join(cacheDir, `neo4j-${NEO4J_VERSION}-browser-${BROWSER_VERSION}`);
  if (!existsSync(folder)) {
    await mkdir(cacheDir, { recursive: true });
    const scratch = await mkdtemp(join(cacheDir, "download-"));
    try {
      await download(scratch, join(cacheDir, "maven.log"), onStatus);
      await rename(join(scratch, "lib"), folder).catch((error: unknown) => {
        if (!existsSync(folder)) throw error; // else another process got there first
      });
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
  return { java, classpath: join(folder, "*") };
}

async function download(cwd: string, logFile: string, onStatus: InstallOptions["onStatus"]): Promise<void> {
  const options = { cwd, shell: process.platform === "win32", maxBuffer: Infinity }; // mvn is a batch file there
  await run("mvn", ["--version"], options).catch(() => {
    throw new SetupError(`Maven was not found. Install it (it downloads Neo4j, once), ${OTHERWISE}`);
  });
  onStatus(`Downloading Neo4j ${NEO4J_VERSION} (130 MB, once)`);
  await writeFile(join(cwd, "pom.xml"), POM);
  await run(
    "mvn",
    ["-B", "-q", "dependency:copy-dependencies", "-DoutputDirectory=lib", "-DincludeScope=runtime"],
    options,
  ).catch(async (error: unknown) => {
    await writeFile(logFile, String((error as { stdout?: string }).stdout));
    throw new SetupError(`Maven could not download Neo4j. Check the network and see ${logFile}, ${OTHERWISE}`);
  });
}
