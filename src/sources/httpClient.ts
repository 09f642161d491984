import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../paper/errors.js";
import { checkLimit, type Limits } from "../paper/limits.js";

/** `status` is 0 when no whole reply came. */
export interface Reply {
  readonly status: number;
  readonly body: Buffer;
  readonly failure: string;
}

const TRIES = 3;
const TIMEOUT_MS = 60_000;
const LONGEST_WAIT_MS = 30_000;

export const isBusy = ({ status }: Reply): boolean => status === 0 || status === 429 || status >= 500;

/** Gets an address, trying again while the service is busy. `pace` resolves when a request may go. */
export async function get(url: URL, limits: Limits, pace: () => Promise<void>, signal: AbortSignal): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    await pace();
    let reply: Reply;
    let wait = 250 * 2 ** attempt;
    try {
      const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) });
      wait = Math.max(wait, 1000 * (Number(response.headers.get("retry-after")) || 0));
      reply = { status: response.status, body: await readBody(response, limits), failure: `HTTP ${response.status}` };
    } catch (error) {
      if (error instanceof InputError) throw error;
      reply = { status: 0, body: Buffer.alloc(0), failure: messageOf(error) };
    }
    if (!isBusy(reply) || attempt === TRIES) return reply;
    await sleep(Math.min(wait, LONGEST_WAIT_MS), undefined, { signal });
  }
}

async function readBody(response: Response, limits: Limits): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    checkLimit(limits, "fileBytes", (size += part.length));
    parts.push(part);
  }
  return Buffer.concat(parts);
}
