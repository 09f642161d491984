import { width } from "../format.js";

/** A bar for a number that is also written out, with a second part for what coreference adds. */
export function Bar({ share, extra = 0 }: { share: number; extra?: number }) {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: width(share) }} />
      {extra > 0 && <span class="unnamed" style={{ width: width(extra) }} />}
    </span>
  );
}
