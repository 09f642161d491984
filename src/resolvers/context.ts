import DataLoader from "dataloader";
import { GraphQLError } from "graphql";
import type { Database } from "../graph/database.js";
import { readJobs } from "../graph/jobs/readJobs.js";
import { countListing, readListing, type Keyed, type Listing, type Slice } from "../graph/listing.js";
import { readRows, type Rows } from "../graph/rows.js";
import type { JobDesk } from "../ingest/jobDesk.js";
import type { Device } from "../paper/device.js";
import type { Job } from "../paper/job.js";

export interface Services {
  readonly database: Database;
  readonly desk: JobDesk;
  readonly model: string;
  /** What this process runs the model on. Null when workers run it. */
  readonly device: () => Device | null;
  readonly browserUrl: string | undefined;
  readonly budget: { readonly rows: number; readonly timeoutMs: number };
}

/** The reads of one request. Those of one kind that fall in the same tick share a statement. */
export interface Context extends Services {
  find<Label extends keyof Rows>(label: Label, id: string | null): Promise<Rows[Label] | null>;
  page<Row>(listing: Listing<Row>, owner: string, slice: Slice): Promise<Keyed<Row>[]>;
  all<Row>(listing: Listing<Row>, owner: string, filter?: object): Promise<Row[]>;
  count(listing: Listing<unknown>, owner: string, filter: object): Promise<number>;
  job(id: string): Promise<Job | null>;
  /** Counts rows against the request's budget, and throws once it or the time is spent. */
  spend(rows: number): void;
  /** Starts the budget anew, for each event of a subscription. */
  renew(): void;
}

export function createContext(services: Services): Context {
  const { database, budget } = services;
  const loaders = new Map<string, DataLoader<string, unknown>>();
  let [spent, started] = [0, Date.now()];

  const spend = (rows: number): void => {
    if ((spent += rows) > budget.rows) {
      throw new GraphQLError(`The answer is over the limit of ${budget.rows} rows. Ask for smaller pages.`, {
        extensions: { code: "QUERY_TOO_LARGE" },
      });
    }
    if (Date.now() - started > budget.timeoutMs) {
      throw new GraphQLError(`The query is over the limit of ${budget.timeoutMs} ms. Ask for less at once.`, {
        extensions: { code: "QUERY_TIMEOUT" },
      });
    }
  };
  // Nothing is cached past its batch, so a mutation or a subscription never shows what was.
  const load = async <Value>(
    kind: unknown[],
    key: string,
    read: (keys: string[]) => Promise<Value[]>,
  ): Promise<Value> => {
    spend(0);
    const name = JSON.stringify(kind);
    const batch = async (keys: readonly string[]): Promise<unknown[]> => {
      const distinct = [...new Set(keys)];
      const values = await read(distinct);
      const byKey = new Map(distinct.map((one, index) => [one, values[index]]));
      return keys.map((one) => byKey.get(one));
    };
    const loader = loaders.get(name) ?? new DataLoader(batch, { cache: false });
    loaders.set(name, loader);
    const value = (await loader.load(key)) as Value;
    spend(Array.isArray(value) ? value.length : 1);
    return value;
  };
  const page: Context["page"] = (listing, owner, slice) =>
    load([listing.name, slice], owner, (owners) => readListing(database, listing, owners, slice));

  return {
    ...services,
    spend,
    page,
    find: async (label, id) => (id === null ? null : load([label], id, (ids) => readRows(database, label, ids))),
    all: async (listing, owner, filter) => (await page(listing, owner, { filter })).map((item) => item.row),
    count: (listing, owner, filter) =>
      load(["count", listing.name, filter], owner, (owners) => countListing(database, listing, owners, filter)),
    job: (id) => load(["Job"], id, (ids) => readJobs(database, ids)),
    renew: () => {
      [spent, started] = [0, Date.now()];
    },
  };
}
