import { useMemo, useState } from "preact/hooks";
import { request } from "./request.js";
import type { Operation, Page } from "./types.js";
import { useLoad, type Load } from "./useLoad.js";
import { useShownQuery } from "./useShownQuery.js";

export interface Pages<Item> extends Load<Page<Item>> {
  /** Adds the next page. Absent when there is none. */
  readonly more?: () => void;
}

/** A connection that grows a page at a time. It starts over when the variables or the `revision` change. */
export function usePages<Data, Variables extends object, Item>(
  query: Operation<Data, Variables>,
  variables: Variables,
  pageOf: (data: Data) => Page<Item> | undefined,
  revision?: unknown,
): Pages<Item> {
  useShownQuery(query, variables);
  const list = useMemo(() => Symbol(), [query, JSON.stringify(variables), revision]);
  const [extended, setExtended] = useState<{ list: symbol; page: Page<Item> } | null>(null);
  const before = extended?.list === list ? extended.page : undefined;

  const load = useLoad(
    async (signal): Promise<Page<Item>> => {
      const page = pageOf(await request(query, { ...variables, after: before?.pageInfo.endCursor }, signal));
      const items = [...(before?.items ?? []), ...(page?.items ?? [])];
      return { pageInfo: { hasNextPage: false, endCursor: null }, ...page, items };
    },
    [list, before],
  );
  const page = load.data;
  if (!page?.pageInfo.hasNextPage || load.error) return load;
  return {
    ...load,
    more: () => {
      if (!load.loading) setExtended({ list, page });
    },
  };
}
