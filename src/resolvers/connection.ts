import type { Listing } from "../graph/listing.js";
import { DEFAULT_PAGE, MAX_PAGE, type PageArgs, type PageInfo } from "../schema/connection.js";
import { badInput, checkRange } from "./arguments.js";
import type { Context } from "./context.js";

export interface Connection {
  readonly nodes: Promise<unknown[]>;
  readonly edges: Promise<object[]>;
  readonly pageInfo: Promise<PageInfo>;
  readonly totalCount: Promise<number>;
}

export interface ListOptions<Row> {
  readonly owner?: string;
  readonly filter?: object;
  readonly toNode?: (row: Row) => object;
}

/** A page of a listing. The page and the count are each read only if the query asks for them. */
export function connection<Row extends object>(
  context: Context,
  listing: Listing<Row>,
  args: PageArgs,
  options: ListOptions<Row> = {},
): Connection {
  const { owner = "", filter = {}, toNode = (row: Row): object => row } = options;
  const first = checkRange("first", args.first ?? DEFAULT_PAGE, 0, MAX_PAGE);
  const tag = `${listing.name} `;
  const after = args.after ? Buffer.from(args.after, "base64url").toString() : tag;
  if (!after.startsWith(tag)) throw badInput("`after` is not a cursor of this list. Pass an `endCursor` that it gave.");

  const read = async (): Promise<{ edges: { node: object; cursor: string }[]; hasNextPage: boolean }> => {
    const items = await context.page(listing, owner, { filter, after: after.slice(tag.length), limit: first + 1 });
    const edges = items
      .slice(0, first)
      .map(({ key, row }) => ({ ...row, node: toNode(row), cursor: Buffer.from(tag + key).toString("base64url") }));
    return { edges, hasNextPage: items.length > first };
  };
  let reading: ReturnType<typeof read> | undefined;
  const page = (): ReturnType<typeof read> => (reading ??= read());
  return {
    get nodes() {
      return page().then(({ edges }) => edges.map((edge) => edge.node));
    },
    get edges() {
      return page().then(({ edges }) => edges);
    },
    get pageInfo() {
      return page().then(({ edges, hasNextPage }) => ({
        hasNextPage,
        hasPreviousPage: Boolean(args.after),
        startCursor: edges[0]?.cursor ?? null,
        endCursor: edges.at(-1)?.cursor ?? null,
      }));
    },
    get totalCount() {
      return context.count(listing, owner, filter);
    },
  };
}
