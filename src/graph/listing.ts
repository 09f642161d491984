import type { Database } from "./database.js";

/**
 * An ordered list that belongs to an owner, such as the chains of a paper. One statement reads a page
 * of it for many owners, so a query's statements do not grow with its page sizes.
 */
export interface Listing<Row> {
  readonly name: string;
  /** Cypher that binds `n` for each item of `owner`. It reads its filters from `$filter`. */
  readonly match: string;
  /** A string that is unique within the list, and that the list is sorted by. */
  readonly key: string;
  readonly row: string;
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

/** A Cypher string that sorts as a whole number does in descending order. */
export const descending = (count: string): string => `toString(2000000000 - ${count})`;

export async function readListing<Row>(
  database: Database,
  listing: Listing<Row>,
  owners: readonly string[],
  slice: Slice = {},
): Promise<Keyed<Row>[][]> {
  const { filter = {}, after = "", limit = 2 ** 31 } = slice;
  return forEachOwner(
    database,
    owners,
    { filter, after, limit },
    `${listing.match}
    WITH * WHERE ${listing.key} > $after
    WITH *, ${listing.key} AS key ORDER BY key LIMIT $limit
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
  return forEachOwner(database, owners, { filter }, `${listing.match} RETURN count(n) AS value`);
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
