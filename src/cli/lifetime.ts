export interface Lifetime {
  /** Aborts at SIGINT, SIGTERM or SIGHUP. */
  readonly signal: AbortSignal;
  /** Registers what undoes the step just taken. */
  readonly defer: (undo: () => Promise<void> | void) => void;
  readonly untilStopped: () => Promise<void>;
}

/** Runs a command that starts things, and stops them in reverse order however it ends. */
export async function withLifetime(work: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  const stopped = new Promise<void>((resolve) => {
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      process.on(name, () => {
        stop.abort();
        resolve();
      });
    }
  });
  const undos: (() => Promise<void> | void)[] = [];
  try {
    await work({ signal: stop.signal, defer: (undo) => undos.unshift(undo), untilStopped: () => stopped });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    for (const undo of undos) await undo();
  }
}
