import { createStore } from "./store.js";

export interface StartRoute {
  readonly view: "start";
  readonly search?: string;
  readonly type?: string;
}

export interface PaperRoute {
  readonly view: "paper";
  readonly id: string;
  readonly mention?: string;
  readonly resolved?: boolean;
}

export interface EntityRoute {
  readonly view: "entity";
  readonly id: string;
  /** Whether to show only the sentences that do not name the entity. */
  readonly unnamed?: boolean;
}

export type Route = StartRoute | PaperRoute | EntityRoute | { readonly view: "unknown" };

export function hrefOf(route: Route): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(route)) {
    if (value && name !== "view" && name !== "id") parameters.set(name, String(value));
  }
  // Ids are full of colons and slashes, which a fragment may hold as they are.
  const path =
    "id" in route ? `${route.view}/${encodeURIComponent(route.id).replace(/%3A|%2F/g, decodeURIComponent)}` : "";
  return `#/${path}${parameters.size > 0 ? `?${parameters.toString()}` : ""}`;
}

function parseRoute(hash: string): Route {
  const [, path = "", query] = /^#?\/?([^?]*)\??(.*)$/.exec(hash) ?? [];
  const parameters = new URLSearchParams(query);
  const text = (name: string): string | undefined => parameters.get(name) ?? undefined;
  if (path === "") return { view: "start", search: text("search"), type: text("type") };

  const [, view, encoded = ""] = /^(\w+)\/(.+)$/.exec(path) ?? [];
  let id;
  try {
    id = decodeURIComponent(encoded);
  } catch {
    return { view: "unknown" };
  }
  if (view === "paper") return { view, id, mention: text("mention"), resolved: text("resolved") === "true" };
  if (view === "entity") return { view, id, unnamed: text("unnamed") === "true" };
  return { view: "unknown" };
}

export const currentRoute = createStore(parseRoute(location.hash));

/** Browsers refuse more than about ten changes of address a second, which a held key exceeds. */
const REWRITE_MS = 125;
let rewrittenAt = -Infinity;
let rewrite: number | undefined;

/** Changes the view's state and its address, without a new entry in the history. */
export function amendRoute(route: Route): void {
  currentRoute.set(route);
  clearTimeout(rewrite);
  const write = (): void => {
    rewrittenAt = performance.now();
    history.replaceState(null, "", hrefOf(route));
  };
  const wait = rewrittenAt + REWRITE_MS - performance.now();
  if (wait > 0) rewrite = setTimeout(write, wait);
  else write();
}

addEventListener("popstate", () => {
  clearTimeout(rewrite);
  currentRoute.set(parseRoute(location.hash));
});
