// Converts between offsets in a paper's text and places on the screen.
import type { Span } from "../api/types.js";

const blocks = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(".text > [data-start]")];
const spanOf = ({ dataset }: HTMLElement): Span => ({ start: Number(dataset.start), end: Number(dataset.end) });

/** The part of the window that the bars above and below leave free, which the style sheet gives as scroll padding. */
function clearArea(): { top: number; bottom: number } {
  const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(document.documentElement);
  return { top: parseFloat(scrollPaddingTop), bottom: innerHeight - parseFloat(scrollPaddingBottom) };
}

function offsetAt(y: number, all: readonly HTMLElement[]): number {
  let [low, high] = [0, all.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((all[middle]?.getBoundingClientRect().bottom ?? y) < y) low = middle + 1;
    else high = middle;
  }
  const block = all[low];
  if (!block) return 0;
  const { top, height } = block.getBoundingClientRect();
  const { start, end } = spanOf(block);
  return start + (end - start) * Math.min(1, Math.max(0, (y - top) / height));
}

/** About which part of the text is on screen. */
export function visibleSpan(): Span {
  const [{ top, bottom }, all] = [clearArea(), blocks()];
  return { start: offsetAt(top, all), end: offsetAt(bottom, all) };
}

export function revealOffset(offset: number): void {
  blocks()
    .find((block) => spanOf(block).end >= offset)
    ?.scrollIntoView();
}

/** Scrolls only if the chosen mention is out of sight, so that text never moves under a click. */
export function revealChosen(): void {
  const mark = document.querySelector(".text [aria-current]");
  if (!mark) return;
  const [place, area] = [mark.getBoundingClientRect(), clearArea()];
  if (place.top < area.top || place.bottom > area.bottom) mark.scrollIntoView({ block: "center" });
}
