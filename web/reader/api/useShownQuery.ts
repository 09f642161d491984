import { useLayoutEffect } from "preact/hooks";

export interface ShownQuery {
  readonly query: string;
  readonly variables: object;
}

const inUse = new Set<ShownQuery>();

/** The queries behind what is on screen. One that is run for several items is given once. */
export function shownQueries(): ShownQuery[] {
  return [...inUse].filter((one, index, all) => all.findIndex((other) => other.query === one.query) === index);
}

/** Lists a query under "Show query" for as long as the component is on screen. */
export function useShownQuery(query: string, variables: object): void {
  useLayoutEffect(() => {
    const shown = { query, variables };
    inUse.add(shown);
    return () => inUse.delete(shown);
  }, [query, JSON.stringify(variables)]);
}
