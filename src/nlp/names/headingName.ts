import type { EntityType } from "../../paper/annotations.js";
import { append, at, maxBy, setOf } from "../../paper/collections.js";
import { singular } from "../../paper/singular.js";
import { indicesOf, type EncodedWord } from "../encode.js";
import type { IdentifiedName } from "./identifyNames.js";

/** Nouns that only say what kind of thing the name before them is. */
const CLASSIFIERS: Partial<Record<EntityType, ReadonlySet<string>>> = {
  GENE: setOf("gene protein locus transcript mrna cdna polypeptide product enzyme kinase molecule"),
  CHEMICAL: setOf("molecule ion compound"),
  ANATOMY: setOf("tissue"),
  DISEASE: setOf("disease syndrome disorder"),
  PROCESS: setOf("process"),
};

/** Finds the name that a mention is about, from its words and its head word. */
export type HeadingName = (inside: readonly number[], headWord: number) => IdentifiedName | undefined;

export function headingNameFinder(words: readonly EncodedWord[], names: readonly IdentifiedName[]): HeadingName {
  const covering = new Map<number, IdentifiedName[]>();
  for (const name of names) for (const word of indicesOf([name])) append(covering, word, name);
  return (inside, headWord) => {
    const head = singular(at(words, headWord).text.toLowerCase());
    const before = covering.get(inside[inside.indexOf(headWord) - 1] ?? -1) ?? [];
    const classified = before.filter((name) => CLASSIFIERS[name.type]?.has(head));
    const options = [...classified, ...(covering.get(headWord) ?? [])].filter(({ first, last }) => {
      // "Pax6 and Sox2" is neither of them, and "anti-Pax6" is an antibody.
      const isList = inside.some((word) => word < first && at(words, word).tag === "CC");
      const isNegated = words[first - 1]?.text === "-" && /^(?:anti|non)$/i.test(words[first - 2]?.text ?? "");
      return inside.includes(first) && inside.includes(last) && !isList && !isNegated;
    });
    return maxBy(options, ({ first, last }) => last - first);
  };
}
