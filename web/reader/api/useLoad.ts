import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../format.js";
import { useStore } from "../store.js";
import { apiKey } from "./key.js";
import { request } from "./request.js";
import type { Operation } from "./types.js";
import { useShownQuery } from "./useShownQuery.js";

export interface Load<Data> {
  /** The last result, which stays on screen while the next one loads. */
  readonly data?: Data;
  readonly error?: string;
  readonly loading: boolean;
  readonly reload: () => void;
}

/** Runs `load` whenever its inputs or the key change, and drops the result of a run that has been overtaken. */
export function useLoad<Data>(load: (signal: AbortSignal) => Promise<Data>, inputs: readonly unknown[]): Load<Data> {
  const [state, setState] = useState<Omit<Load<Data>, "reload">>({ loading: true });
  const [attempt, setAttempt] = useState(0);
  const key = useStore(apiKey);
  useEffect(() => {
    const run = new AbortController();
    setState(({ data }) => ({ data, loading: true }));
    load(run.signal).then(
      (data) => {
        if (!run.signal.aborted) setState({ data, loading: false });
      },
      (error: unknown) => {
        if (!run.signal.aborted) setState(({ data }) => ({ data, error: messageOf(error), loading: false }));
      },
    );
    return () => {
      run.abort();
    };
  }, [...inputs, attempt, key]);
  return {
    ...state,
    reload: () => {
      setAttempt((last) => last + 1);
    },
  };
}

export function useQuery<Data, Variables extends object>(
  query: Operation<Data, Variables>,
  variables: Variables,
): Load<Data> {
  useShownQuery(query, variables);
  return useLoad((signal) => request(query, variables, signal), [query, JSON.stringify(variables)]);
}
