import { useLayoutEffect } from "preact/hooks";
import { hrefOf } from "../route.js";
import type { Coreference, Mention } from "./linkMentions.js";
import { visibleSpan } from "./viewport.js";

/** The item `step` places on, round the ends. With no current item it is the first or the last. */
export function neighbourOf<T>(items: readonly T[], current: T | undefined, step: 1 | -1): T | undefined {
  const index = items.findIndex((item) => item === current);
  return items.at(index < 0 ? Math.min(0, step) : (index + step) % items.length);
}

interface Controls {
  readonly coreference: Coreference;
  readonly chosen: Mention | undefined;
  readonly choose: (mention: Mention | undefined) => void;
  readonly toggleResolved: () => void;
}

export function useKeys(controls: Controls): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!isPlainKey(event)) return;
      const action = actionsOf(controls)[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
    };
  }, [controls]);
}

/** Typing in a field and the browser's own shortcuts are left alone. Many layouts need AltGr for a bracket. */
function isPlainKey(event: KeyboardEvent): boolean {
  const { target, key, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (target instanceof Element && target.closest("input, select, dialog")) return false;
  if (key.length === 1 && event.getModifierState("AltGraph")) return true;
  return !(altKey || ctrlKey || metaKey || (shiftKey && key.length > 1));
}

function actionsOf({
  coreference: { chains, mentions },
  chosen,
  choose,
  toggleResolved,
}: Controls): Partial<Record<string, () => void>> {
  const firstOnScreen = (): Mention | undefined => {
    const { start } = visibleSpan();
    return mentions.find((mention) => mention.start >= start);
  };
  const inChain = (step: 1 | -1) => () => {
    choose(chosen ? neighbourOf(chosen.chain.mentions, chosen, step) : chains[0]?.mentions[0]);
  };
  const inText = (step: 1 | -1) => () => {
    choose(chosen ? neighbourOf(mentions, chosen, step) : firstOnScreen());
  };
  const inList = (step: 1 | -1) => () => {
    choose(
      neighbourOf(
        chains.filter((chain) => chain.mentions.length > 1),
        chosen?.chain,
        step,
      )?.mentions[0],
    );
  };
  const entity = chosen?.chain.entity;
  return {
    j: inChain(1),
    k: inChain(-1),
    n: inText(1),
    p: inText(-1),
    "]": inList(1),
    "[": inList(-1),
    r: toggleResolved,
    ...(chosen && {
      ArrowRight: inChain(1),
      ArrowLeft: inChain(-1),
      a: () => {
        choose(chosen.antecedent ?? chosen);
      },
      Escape: () => {
        choose(undefined);
      },
    }),
    ...(entity && {
      e: () => {
        location.hash = hrefOf({ view: "entity", id: entity.id });
      },
    }),
  };
}
