import { pino, type Logger } from "pino";
import { databaseCode } from "../graph/database.js";
import { messageOf } from "../paper/errors.js";

export type { Logger };

/** JSON lines on standard error. */
export function createLogger(level: string): Logger {
  const options = {
    level,
    base: { pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
  };
  return pino(options, process.stderr);
}

/** What may be logged of an error: no stack, no Cypher, and no password from an address. */
export function describeError(error: unknown): string {
  return databaseCode(error) ?? (messageOf(error).split("\n")[0] ?? "").replace(/\/\/[^\s/]*@/g, "//");
}
