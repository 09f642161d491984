import type { Section } from "./paper.js";

/** Returns a function that gives the index of the innermost section at an offset. Offsets must not go down. */
export function sectionFinder(sections: readonly Section[]): (offset: number) => number {
  let last = 0;
  return (offset) => {
    while ((sections[last + 1]?.span[0] ?? Infinity) <= offset) last += 1;
    let index = last;
    for (
      let section = sections[index];
      section && section.parent !== null && section.span[1] <= offset;
      section = sections[index]
    ) {
      index = section.parent;
    }
    return index;
  };
}
