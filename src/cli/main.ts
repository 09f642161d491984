#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { readConfig, type Flags } from "../config.js";
import { InputError, SetupError } from "../paper/errors.js";
import type { EvaluateFlags } from "./evaluate.js";

// Each command imports what it needs only when it runs, which keeps the others quick to start.
const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")) as {
  version: string;
};
const program = new Command("throughline")
  .description('Finds every mention of an entity in full-text papers, "it" included.')
  .version(version)
  .showHelpAfterError("Add --help for the usage.");

const local = (command: Command): Command => command.option("--data-dir <dir>", "the folder of the local Neo4j");
const remote = (command: Command): Command =>
  command
    .option("--url <url>", "the running server (default: http://127.0.0.1:4000)")
    .option("--port <n>", "its port on this machine");
const format = (choices: string[]): Option =>
  new Option("--format <format>", "what to print").choices(choices).default(choices[0]);

local(program.command("serve"))
  .description("start Neo4j unless NEO4J_URI is set, migrate, serve GraphQL, and ingest any inputs")
  .argument("[inputs...]", "files, folders or identifiers")
  .option("--port <n>", "the port to serve on (default: 4000)")
  .option("--host <address>", "the address to serve on; any but loopback needs API keys")
  .action(async (inputs: string[], flags: Flags) => (await import("./serve.js")).serve(readConfig(flags), inputs));

remote(program.command("ingest"))
  .description("send papers to a running server and wait for them")
  .argument("[inputs...]", "files, folders, PMCIDs, PMIDs or DOIs")
  .option("--ids <file>", "a list of identifiers, one to a line")
  .action(async (inputs: string[], flags: Flags & { ids?: string }) =>
    (await import("./ingest.js")).ingest(readConfig(flags), inputs, flags.ids),
  );

program
  .command("resolve")
  .description("find the chains of papers, with no database")
  .argument("<files...>", "files or folders, or - for standard input")
  .addOption(format(["chains", "json", "resolved", "bioc", "conll", "brat"]))
  .action(async (files: string[], flags: { format: string }) =>
    (await import("./resolve.js")).resolve(readConfig(), files, flags.format),
  );

remote(program.command("export"))
  .description("print stored papers with their chains and names")
  .argument("<papers...>", "paper ids, DOIs, PMCIDs or PMIDs")
  .addOption(format(["jsonl", "bioc", "conll", "brat", "text"]))
  .option("--out <dir>", "write a file for each paper, and for brat its text too")
  .action(async (ids: string[], flags: Flags & { format: string; out?: string }) =>
    (await import("./export.js")).exportPapers(readConfig(flags), ids, flags),
  );

remote(program.command("reprocess"))
  .description("have a running server resolve again the papers that another model made")
  .action(async (flags: Flags) => (await import("./ingest.js")).reprocess(readConfig(flags)));

local(program.command("worker"))
  .description("run the jobs that a server hands out through REDIS_URL")
  .action(async (flags: Flags) => (await import("./worker.js")).worker(readConfig(flags)));

const dictionary = program
  .command("dictionary")
  .description("load ontologies and gene lists, and relink the stored papers");
local(dictionary.command("add"))
  .description("load an OBO, HGNC or MGI file")
  .argument("<source>", "a file, or one of hgnc, mgi, cl, uberon, go, mondo, chebi and ncbitaxon")
  .action(async (source: string, flags: Flags) => (await import("./dictionary.js")).add(readConfig(flags), source));
local(dictionary.command("remove"))
  .description("unload a dictionary")
  .argument("<name>", "as listed")
  .action(async (name: string, flags: Flags) => (await import("./dictionary.js")).remove(readConfig(flags), name));
local(dictionary.command("list"))
  .description("list the loaded dictionaries")
  .action(async (flags: Flags) => (await import("./dictionary.js")).list(readConfig(flags)));

program
  .command("evaluate")
  .description("score the model on CRAFT, through the same pipeline as ingestion")
  .requiredOption("--craft <dir>", "a checkout of CRAFT")
  .requiredOption("--split <name>", "train, dev or test")
  .option("--predictions <file>", "score these chains instead, given as `resolve --format json` prints them")
  .option("--json", "print JSON")
  .action(async (flags: EvaluateFlags) => (await import("./evaluate.js")).evaluateCommand(readConfig(), flags));

local(program.command("migrate"))
  .description("bring the database up to date")
  .action(async (flags: Flags) => (await import("./maintain.js")).migrateCommand(readConfig(flags)));

local(program.command("backup"))
  .description("write the local database to a file; stop the server first")
  .argument("<file>", "the dump to write")
  .action(async (file: string, flags: Flags) => (await import("./maintain.js")).backupCommand(readConfig(flags), file));

local(program.command("restore"))
  .description("load the local database from a backup; stop the server first")
  .argument("<file>", "the dump to read")
  .option("--replace", "overwrite the database that is there")
  .action(async (file: string, flags: Flags & { replace?: true }) =>
    (await import("./maintain.js")).restoreCommand(readConfig(flags), file, flags.replace ?? false),
  );

// A reader such as `head` may close the pipe before we are done.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  const { describeError } = await import("../ingest/log.js");
  console.error(
    error instanceof InputError
      ? `${error.code}: ${error.message}`
      : error instanceof SetupError
        ? error.message
        : describeError(error),
  );
  process.exitCode = 1;
}
