import type { Database } from "../graph/database.js";
import { dueJobs } from "../graph/jobs/claims.js";
import { describeError, type Logger } from "./log.js";

/** Where due jobs go: to this process's runner, or through Redis to workers. */
export interface Outlet {
  readonly batch: number;
  /** Resolves to whether it could take more at once. */
  take(ids: readonly string[]): Promise<boolean>;
  stop(): Promise<void>;
}

export interface Dispatcher {
  /** Looks for due jobs now. */
  readonly wake: () => void;
  stop(): Promise<void>;
}

const SWEEP_MS = 1000;

/**
 * Keeps handing due jobs to an outlet. Neo4j is the only record of what is due, so new jobs, retries,
 * the jobs of dead processes and those that Redis forgot all come by this one path.
 */
export function startDispatcher(database: Database, outlet: Outlet, log: Logger): Dispatcher {
  const state = { stopped: false, woken: false, interrupt: (): void => undefined };
  const sweep = async (): Promise<void> => {
    state.woken = false;
    try {
      const ids = await dueJobs(database, outlet.batch);
      if (ids.length > 0 && !state.stopped && (await outlet.take(ids))) return;
    } catch (error) {
      log.warn({ error: describeError(error) }, "jobs could not be handed out");
    }
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, state.woken ? 0 : SWEEP_MS);
      state.interrupt = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  };
  const loop = (async () => {
    while (!state.stopped) await sweep();
  })();
  const wake = (): void => {
    state.woken = true;
    state.interrupt();
  };
  return {
    wake,
    async stop() {
      state.stopped = true;
      wake();
      await Promise.all([outlet.stop(), loop]);
    },
  };
}
