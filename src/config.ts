import { resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { DEVICES } from "./paper/device.js";
import { SetupError } from "./paper/errors.js";
import { DEFAULT_LIMITS } from "./paper/limits.js";

const paths = envPaths("throughline", { suffix: "" });

const text = z.string().optional();
const whole = z.coerce.number("a whole number").int("a whole number");
const count = whole.positive("a whole number above 0");
const port = whole.min(0, "a port from 0 to 65535").max(65535, "a port from 0 to 65535");
const url = (protocol: RegExp, kind: string) =>
  z.url({ protocol, error: `${kind} address` }).transform((value) => value.replace(/\/+$/, ""));
const webUrl = url(/^https?$/, "an http or https");
const memory = z.string().regex(/^\d+[mg]$/, "a size such as 512m or 2g");
const keys = z
  .string()
  .transform((list) => list.split(",").map((key) => key.trim()))
  .refine(
    (list) => list.every((key) => /^[!-~]{16,}$/.test(key)),
    "keys of at least 16 characters with no space, parted by commas",
  )
  .default([]);

/** Every setting. docs/settings.md describes each, and a test holds the two together. */
export const SETTINGS = z.object({
  THROUGHLINE_HOST: z.string().default("127.0.0.1"),
  THROUGHLINE_PORT: port.default(4000),
  THROUGHLINE_READ_KEYS: keys,
  THROUGHLINE_WRITE_KEYS: keys,
  THROUGHLINE_URL: webUrl.optional(),
  THROUGHLINE_API_KEY: text,
  THROUGHLINE_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "debug, info, warn, error or silent")
    .default("info"),
  THROUGHLINE_DATA_DIR: z.string().default(paths.data),
  THROUGHLINE_CACHE_DIR: z.string().default(paths.cache),
  THROUGHLINE_MODEL: text,
  THROUGHLINE_THREADS: count.optional(),
  THROUGHLINE_DEVICE: z.enum(["auto", ...DEVICES], "auto, cpu, cuda or webgpu").default("auto"),
  HF_ENDPOINT: webUrl.optional(),
  HF_TOKEN: text,
  NEO4J_URI: url(/^(?:bolt|neo4j)(?:\+ss?c?)?$/, "a bolt or neo4j").optional(),
  NEO4J_USERNAME: z.string().default("neo4j"),
  NEO4J_PASSWORD: z.string().default(""),
  NEO4J_DATABASE: text,
  JAVA_HOME: text,
  THROUGHLINE_BROWSER_URL: webUrl.optional(),
  THROUGHLINE_NEO4J_HTTP_PORT: port.optional(),
  THROUGHLINE_NEO4J_BOLT_PORT: port.optional(),
  THROUGHLINE_NEO4J_HEAP: memory.default("2g"),
  THROUGHLINE_NEO4J_PAGE_CACHE: memory.default("512m"),
  REDIS_URL: url(/^rediss?$/, "a redis or rediss").optional(),
  THROUGHLINE_MAX_QUEUED_JOBS: count.default(10_000),
  THROUGHLINE_JOB_ATTEMPTS: count.default(5),
  THROUGHLINE_JOB_BACKOFF_MS: count.default(2000),
  THROUGHLINE_JOB_LEASE_MS: count.default(15_000),
  THROUGHLINE_JOB_STALL_MS: count.default(300_000),
  THROUGHLINE_DRAIN_MS: count.default(8000),
  THROUGHLINE_MAX_FILE_BYTES: count.default(DEFAULT_LIMITS.fileBytes),
  THROUGHLINE_MAX_TEXT_CHARACTERS: count.default(DEFAULT_LIMITS.textCharacters),
  THROUGHLINE_MAX_XML_DEPTH: count.max(1000, "at most 1000").default(DEFAULT_LIMITS.xmlDepth),
  THROUGHLINE_MAX_PDF_PAGES: count.default(DEFAULT_LIMITS.pdfPages),
  THROUGHLINE_MAX_QUERY_DEPTH: count.default(20),
  THROUGHLINE_MAX_QUERY_COST: count.default(1_000_000),
  THROUGHLINE_MAX_QUERY_ROWS: count.default(200_000),
  THROUGHLINE_QUERY_TIMEOUT_MS: count.default(30_000),
  THROUGHLINE_EUROPE_PMC_URL: webUrl.default("https://www.ebi.ac.uk/europepmc/webservices/rest"),
  THROUGHLINE_EUTILS_URL: webUrl.default("https://eutils.ncbi.nlm.nih.gov/entrez/eutils"),
  THROUGHLINE_ID_CONVERTER_URL: webUrl.default("https://pmc.ncbi.nlm.nih.gov/tools/idconv/api/v1/articles"),
  THROUGHLINE_DICTIONARY_MIRROR: webUrl.optional(),
  THROUGHLINE_CONTACT_EMAIL: z.email("an email address").optional(),
  NCBI_API_KEY: text,
});

/** Command-line flags that override a setting. */
export interface Flags {
  readonly port?: string;
  readonly host?: string;
  readonly dataDir?: string;
  readonly url?: string;
}

export type Config = ReturnType<typeof readConfig>;

/** Reads and checks the settings. An empty one counts as unset. An error never repeats a value, which may be a secret. */
export function readConfig(flags: Flags = {}, environment: NodeJS.ProcessEnv = process.env) {
  const overrides = {
    THROUGHLINE_PORT: flags.port,
    THROUGHLINE_HOST: flags.host,
    THROUGHLINE_DATA_DIR: flags.dataDir,
    THROUGHLINE_URL: flags.url,
  };
  const given = [...Object.entries(environment), ...Object.entries(overrides)].filter(([, value]) => value);
  const parsed = SETTINGS.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    throw new SetupError(
      parsed.error.issues.map(({ path, message }) => `${String(path[0])} must be ${message}.`).join(" "),
    );
  }
  const s = parsed.data;
  const cacheDir = resolve(s.THROUGHLINE_CACHE_DIR);
  return {
    logLevel: s.THROUGHLINE_LOG_LEVEL,
    listen: { host: s.THROUGHLINE_HOST, port: s.THROUGHLINE_PORT },
    keys: { read: s.THROUGHLINE_READ_KEYS, write: s.THROUGHLINE_WRITE_KEYS },
    client: { url: s.THROUGHLINE_URL ?? `http://127.0.0.1:${s.THROUGHLINE_PORT}`, key: s.THROUGHLINE_API_KEY },
    model: {
      model: s.THROUGHLINE_MODEL,
      threads: s.THROUGHLINE_THREADS,
      device: s.THROUGHLINE_DEVICE,
      hubUrl: s.HF_ENDPOINT,
      hubToken: s.HF_TOKEN,
      cacheDir,
    },
    neo4j: s.NEO4J_URI && {
      uri: s.NEO4J_URI,
      user: s.NEO4J_USERNAME,
      password: s.NEO4J_PASSWORD,
      database: s.NEO4J_DATABASE,
    },
    browserUrl: s.THROUGHLINE_BROWSER_URL,
    local: {
      dataDir: resolve(s.THROUGHLINE_DATA_DIR),
      cacheDir,
      javaHome: s.JAVA_HOME,
      httpPort: s.THROUGHLINE_NEO4J_HTTP_PORT,
      boltPort: s.THROUGHLINE_NEO4J_BOLT_PORT,
      preferUsualPorts: s.THROUGHLINE_PORT === 4000,
      heap: s.THROUGHLINE_NEO4J_HEAP,
      pageCache: s.THROUGHLINE_NEO4J_PAGE_CACHE,
    },
    redisUrl: s.REDIS_URL,
    jobs: {
      maxQueued: s.THROUGHLINE_MAX_QUEUED_JOBS,
      attempts: s.THROUGHLINE_JOB_ATTEMPTS,
      backoffMs: s.THROUGHLINE_JOB_BACKOFF_MS,
      leaseMs: s.THROUGHLINE_JOB_LEASE_MS,
      stallMs: s.THROUGHLINE_JOB_STALL_MS,
      drainMs: s.THROUGHLINE_DRAIN_MS,
    },
    limits: {
      fileBytes: s.THROUGHLINE_MAX_FILE_BYTES,
      textCharacters: s.THROUGHLINE_MAX_TEXT_CHARACTERS,
      xmlDepth: s.THROUGHLINE_MAX_XML_DEPTH,
      pdfPages: s.THROUGHLINE_MAX_PDF_PAGES,
    },
    queries: {
      depth: s.THROUGHLINE_MAX_QUERY_DEPTH,
      cost: s.THROUGHLINE_MAX_QUERY_COST,
      rows: s.THROUGHLINE_MAX_QUERY_ROWS,
      timeoutMs: s.THROUGHLINE_QUERY_TIMEOUT_MS,
    },
    sources: {
      europePmcUrl: s.THROUGHLINE_EUROPE_PMC_URL,
      eutilsUrl: s.THROUGHLINE_EUTILS_URL,
      idConverterUrl: s.THROUGHLINE_ID_CONVERTER_URL,
      email: s.THROUGHLINE_CONTACT_EMAIL,
      ncbiApiKey: s.NCBI_API_KEY,
    },
    dictionaryMirror: s.THROUGHLINE_DICTIONARY_MIRROR,
  };
}
