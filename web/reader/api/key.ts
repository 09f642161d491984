import { createStore } from "../store.js";

const STORED_AS = "throughline.key";

/** The API key. It lasts as long as the tab. */
export const apiKey = createStore(sessionStorage.getItem(STORED_AS));

export function setKey(key: string | null): void {
  if (key === null) sessionStorage.removeItem(STORED_AS);
  else sessionStorage.setItem(STORED_AS, key);
  apiKey.set(key);
}

export interface KeyQuestion {
  readonly reason: string;
  /** Null declines. */
  readonly answer: (key: string | null) => void;
}

export const keyQuestion = createStore<KeyQuestion | null>(null);
let asking: Promise<boolean> | undefined;

/** Whether the person gave a key. Requests that are refused together share one question. */
export function askForKey(reason: string): Promise<boolean> {
  return (asking ??= new Promise((resolve) => {
    keyQuestion.set({
      reason,
      answer(key) {
        if (key !== null) setKey(key);
        asking = undefined;
        keyQuestion.set(null);
        resolve(key !== null);
      },
    });
  }));
}
