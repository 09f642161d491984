import type { Database } from "./database.js";

/**
 * An ordered list that belongs to an owner, such as the chains of a paper. One statement reads a page
 * of it for many owners, so a query's statements do not grow with its page sizes.
 */
export interface Listing<Row> {
  readonly name: string;
  /**
   * Cypher that binds `n` for each item of `owner`. It reads its filters from `$filter`, and may use `$after` and
   * `$limit` to leave out what the page will not hold.
   */
  readonly match: string;
  /** A string that is unique within the list, and that the list is sorted by. */
  readonly key: string;
  /** The same order as the key's, in terms that an index or `match` already sorts by. A page then stops early. */
  readonly order?: string;
  readonly row: string;
  /** Cypher that returns the list's length as `value`, where that is quicker than counting `match`. */
  readonly count?: string;
  /** Never set. It carries the type. */
  readonly type?: Row;
}

export interface Keyed<Row> {
  readonly key: string;
  readonly row: Row;
}

export interface Slice {
  readonly filter?: object;
  readonly after?: string;
  readonly limit?: number;
}

const WHOLE = { after: "", limit: 2 ** 31 };

/** A Cypher string that sorts as a whole number does in descending order. */
export const descending = (count: string): string => `toString(2000000000 - ${count})`;
/** The count in `$after`, for a key that starts with `descending`. */
export const COUNT_AT_CURSOR = "2000000000 - coalesce(toIntegerOrNull(left($after, 10)), 0)";

export async function readListing<Row>(
  database: Database,
  listing: Listing<Row>,
  owners: readonly string[],
  slice: Slice = {},
): Promise<Keyed<Row>[][]> {
  const { filter = {}, after = WHOLE.after, limit = WHOLE.limit } = slice;
  return forEachOwner(
    database,
    owners,
    { filter, after, limit },
    `${listing.match}
    WITH * WHERE ${listing.key} > $after
    WITH *, ${listing.key} AS key ORDER BY ${listing.order ?? "key"} LIMIT $limit
    WITH {key: key, row: ${listing.row}} AS item
    RETURN collect(item) AS value`,
  );
}

export async function countListing(
  database: Database,
  listing: Listing<unknown>,
  owners: readonly string[],
  filter: object = {},
): Promise<number[]> {
  const count = listing.count ?? `${listing.match} RETURN count(n) AS value`;
  return forEachOwner(database, owners, { filter, ...WHOLE }, count);
}

async function forEachOwner<Value>(
  database: Database,
  owners: readonly string[],
  parameters: object,
  body: string,
): Promise<Value[]> {
  const results = await database.read<{ value: Value }>(
    `UNWIND range(0, size($owners) - 1) AS position
    WITH position, $owners[position] AS owner
    CALL { WITH owner ${body} }
    RETURN value ORDER BY position`,
    { ...parameters, owners },
  );
  return results.map((result) => result.value);
}
