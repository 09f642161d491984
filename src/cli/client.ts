import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "../paper/errors.js";

export interface Client {
  request<Data>(query: string, variables?: object): Promise<Data>;
  /** Waits between two looks at the server. */
  pause(ms: number): Promise<void>;
}

interface Answer<Data> {
  readonly data?: Data;
  readonly errors?: { readonly message: string; readonly extensions?: { readonly code?: string } }[];
}

/** A server that has answered before is given this long to come back from a restart. */
const PATIENCE_MS = 120_000;

export function createClient({ url, key }: { url: string; key: string | undefined }, signal?: AbortSignal): Client {
  const endpoint = `${url.replace(/\/graphql$/, "")}/graphql`;
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal });
  let hasAnswered = false;

  async function request<Data>(query: string, variables?: object): Promise<Data> {
    for (const deadline = Date.now() + PATIENCE_MS; ;) {
      const answer = await fetch(endpoint, {
        method: "POST",
        headers,
        body: JSON.stringify({ query, variables }),
        signal,
      })
        .then((response) => response.json() as Promise<Answer<Data>>)
        .catch(() => undefined);
      hasAnswered ||= answer !== undefined;
      const [error] = answer?.errors ?? [];
      if (answer?.data && !error) return answer.data;
      const code = error?.extensions?.code ?? "";
      if (code === "UNAUTHENTICATED" || code === "FORBIDDEN")
        throw new SetupError(`${error?.message ?? code} Set THROUGHLINE_API_KEY.`);
      if (error && code !== "NOT_READY" && code !== "DATABASE_UNAVAILABLE")
        throw new SetupError(`${code}: ${error.message}`);
      if (!hasAnswered || Date.now() > deadline) {
        throw new SetupError(
          `No Throughline answers at ${endpoint}. Start one with \`throughline serve\`, or give --url.`,
        );
      }
      await pause(1000);
    }
  }
  return { request, pause };
}
