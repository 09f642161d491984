import type { Pages } from "../api/usePages.js";

/** What stands in for data that is on its way or has failed, and the button for a list's next page. */
export function Status({
  of: { data, error, loading, reload, more },
}: {
  of: Omit<Pages<unknown>, "data"> & { data?: unknown };
}) {
  if (error) {
    return (
      <p class="problem" role="alert">
        {error} <button onClick={reload}>Try again</button>
      </p>
    );
  }
  if (data === undefined) {
    return (
      <p class="note loading" role="status">
        Loading…
      </p>
    );
  }
  if (!more) return null;
  return (
    <button class="more" aria-busy={loading} onClick={more}>
      Show more
    </button>
  );
}
