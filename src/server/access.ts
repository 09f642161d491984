import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { SetupError } from "../paper/errors.js";

export interface Keys {
  readonly read: readonly string[];
  readonly write: readonly string[];
}

export type Role = "reader" | "writer";

const isKeyless = (keys: Keys): boolean => keys.read.length + keys.write.length === 0;
const isLoopback = (host: string): boolean => /^(?:localhost|127(?:\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);

export function checkExposure(host: string, keys: Keys): void {
  if (isLoopback(host) || !isKeyless(keys)) return;
  throw new SetupError(
    `Listening on ${host} needs API keys. Set THROUGHLINE_WRITE_KEYS, and THROUGHLINE_READ_KEYS for those who only read.`,
  );
}

/**
 * Whether a request to a keyless server may come from a page of another site: either it says so, or it
 * is addressed to that site's name, which has been pointed at this machine.
 */
export function isForeign({ host = "", origin }: IncomingHttpHeaders, keys: Keys): boolean {
  return (
    isKeyless(keys) && (!isLoopback(host.replace(/:\d+$/, "")) || (origin !== undefined && origin !== `http://${host}`))
  );
}

/** What the bearer of an `Authorization` value may do. Null means nothing. */
export function roleOf(authorization: unknown, keys: Keys): Role | null {
  if (isKeyless(keys)) return "writer";
  const hash = (key: string): Buffer => createHash("sha256").update(key).digest();
  const given = hash(typeof authorization === "string" ? authorization.replace(/^Bearer +/i, "") : "");
  const isAmong = (known: readonly string[]): boolean => known.some((key) => timingSafeEqual(hash(key), given));
  return isAmong(keys.write) ? "writer" : isAmong(keys.read) ? "reader" : null;
}
