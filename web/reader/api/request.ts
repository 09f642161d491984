import { apiKey, askForKey } from "./key.js";
import type { Operation, Page } from "./types.js";

interface Answer<Data> {
  readonly data?: Data | null;
  readonly errors?: readonly { readonly message: string; readonly extensions?: { readonly code?: string } }[];
}

/** The server wanted a key, and the person gave none. */
export class KeyDeclined extends Error {}

/** Runs an operation. If the server wants a key, it asks the person for one and tries again. */
export async function request<Data, Variables extends object>(
  query: Operation<Data, Variables>,
  variables: Variables,
  signal?: AbortSignal,
): Promise<Data> {
  for (;;) {
    const key = apiKey.get();
    const { data, errors: [error] = [] } = await post<Data>({ query, variables }, key, signal);
    if (data && !error) return data;

    const reason = whyAskForKey(error?.extensions?.code, key);
    if (!reason) throw new Error(error?.message ?? "The server's answer was empty.");
    if (key === apiKey.get() && !(await askForKey(reason))) throw new KeyDeclined(reason);
  }
}

/** Every item of a connection, page after page. */
export async function requestAll<Data, Variables extends object, Item>(
  query: Operation<Data, Variables>,
  variables: Variables,
  pageOf: (data: Data) => Page<Item> | undefined,
  signal: AbortSignal,
): Promise<Item[]> {
  const items: Item[] = [];
  for (let after: string | null = null; ;) {
    const page: Page<Item> | undefined = pageOf(await request(query, { ...variables, after }, signal));
    items.push(...(page?.items ?? []));
    if (!page?.pageInfo.hasNextPage) return items;
    after = page.pageInfo.endCursor;
  }
}

function whyAskForKey(code: string | undefined, key: string | null): string | null {
  if (code === "FORBIDDEN") return "That key can only read. This needs a write key.";
  if (code !== "UNAUTHENTICATED") return null;
  return key === null ? "This server needs an API key." : "The server does not know that key.";
}

async function post<Data>(body: object, key: string | null, signal?: AbortSignal): Promise<Answer<Data>> {
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { "content-type": "application/json", ...(key !== null && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
    signal,
  }).catch((cause: unknown) => {
    throw new Error("The server cannot be reached. Check that it is running.", { cause });
  });
  try {
    return (await response.json()) as Answer<Data>;
  } catch (cause) {
    throw new Error(`The server answered with status ${response.status} and no GraphQL result.`, { cause });
  }
}
