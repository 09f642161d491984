import neo4j, { Neo4jError, type Driver, type QueryResult, type RoutingControl } from "neo4j-driver";
import { SetupError } from "../paper/errors.js";

export interface Connection {
  readonly uri: string;
  readonly user: string;
  readonly password: string;
  readonly database?: string | undefined;
}

/** Runs one statement. Its rows are plain objects, whose shape the caller vouches for. */
export type Run = <Row = never>(cypher: string, parameters?: object) => Promise<Row[]>;

export interface Database {
  readonly read: Run;
  readonly write: Run;
  /** `work` may run more than once, so it must do nothing but query. */
  transaction<T>(work: (run: Run) => Promise<T>): Promise<T>;
  /** Resolves to whether the server answers now. */
  isUp(): Promise<boolean>;
  close(): Promise<void>;
}

const WRITE_TIMEOUT_MS = 600_000;

export async function connect(connection: Connection, readTimeoutMs = 30_000): Promise<Database> {
  const { database } = connection;
  const driver = await openDriver(connection);
  // Sharing bookmarks lets a read on a cluster see every write that this process has made.
  const bookmarkManager = neo4j.bookmarkManager();
  const single = (routing: RoutingControl, timeout: number): Run =>
    toRun((cypher, parameters) =>
      driver.executeQuery(cypher, parameters, { database, bookmarkManager, routing, transactionConfig: { timeout } }),
    );
  return {
    read: single("READ", readTimeoutMs),
    write: single("WRITE", WRITE_TIMEOUT_MS),
    async transaction(work) {
      const session = driver.session({ database, bookmarkManager });
      try {
        return await session.executeWrite((open) => work(toRun((cypher, parameters) => open.run(cypher, parameters))), {
          timeout: WRITE_TIMEOUT_MS,
        });
      } finally {
        await session.close();
      }
    },
    isUp: () =>
      driver.getServerInfo({ database }).then(
        () => true,
        () => false,
      ),
    close: () => driver.close(),
  };
}

async function openDriver({ uri, user, password, database }: Connection): Promise<Driver> {
  const driver = neo4j.driver(uri, neo4j.auth.basic(user, password), {
    disableLosslessIntegers: true,
    maxTransactionRetryTime: 15_000,
    connectionTimeout: 10_000,
    telemetryDisabled: true,
  });
  try {
    await driver.getServerInfo({ database });
    return driver;
  } catch (error) {
    await driver.close();
    const code = error instanceof Neo4jError ? error.code : "no answer";
    const advice = code.includes("Security")
      ? "Check NEO4J_USERNAME and NEO4J_PASSWORD."
      : "Check NEO4J_URI and NEO4J_DATABASE, and that it is running.";
    throw new SetupError(`Cannot use Neo4j at ${new URL(uri).host} (${code}). ${advice}`);
  }
}

function toRun(send: (cypher: string, parameters: object) => Promise<Pick<QueryResult, "records">>): Run {
  return async <Row>(cypher: string, parameters = {}) => {
    const { records } = await send(cypher, withIntegers(parameters) as object);
    return records.map((record) => record.toObject() as Row);
  };
}

/** The driver sends every number as a float. Whole ones are meant as integers. */
function withIntegers(value: unknown): unknown {
  if (typeof value === "number") return Number.isInteger(value) ? neo4j.int(value) : value;
  if (Array.isArray(value)) return value.map(withIntegers);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withIntegers(inner)]));
}

/** The database's code for an error of its own. Its messages can quote Cypher, and its codes never do. */
export function databaseCode(error: unknown): string | undefined {
  return error instanceof Neo4jError ? error.code : undefined;
}

export function isOutage(error: unknown): boolean {
  return /ServiceUnavailable|SessionExpired|DatabaseUnavailable/.test(databaseCode(error) ?? "");
}
