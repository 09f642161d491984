import type { EntityType } from "../../paper/annotations.js";
import { append, at, maxBy, setOf } from "../../paper/collections.js";
import { singular } from "../../paper/singular.js";
import { indicesOf, type Candidate } from "../coreference/describeCandidates.js";
import type { EncodedWord } from "../encode.js";
import type { IdentifiedName } from "./identifyNames.js";

/** Nouns that only say what kind of thing the name before them is. */
const CLASSIFIERS: Partial<Record<EntityType, ReadonlySet<string>>> = {
  GENE: setOf("gene protein locus transcript mrna cdna polypeptide product enzyme kinase molecule"),
  CHEMICAL: setOf("molecule ion compound"),
  ANATOMY: setOf("tissue"),
  DISEASE: setOf("disease syndrome disorder"),
  PROCESS: setOf("process"),
};

/** Returns a function that finds the index of the name that a mention is about, if it has one. */
export function headingNameFinder(
  words: readonly EncodedWord[],
  names: readonly IdentifiedName[],
): (mention: Candidate) => number | null {
  const covering = new Map<number, number[]>();
  names.forEach((name, index) => {
    for (const word of indicesOf([name])) append(covering, word, index);
  });
  return (mention) => {
    const inside = indicesOf(mention.pieces);
    const head = singular(at(words, mention.headWord).text.toLowerCase());
    const before = inside[inside.indexOf(mention.headWord) - 1] ?? -1;
    const classified = (covering.get(before) ?? []).filter((index) => CLASSIFIERS[at(names, index).type]?.has(head));
    const options = [...classified, ...(covering.get(mention.headWord) ?? [])].filter((index) => {
      const { first, last } = at(names, index);
      // "Pax6 and Sox2" is neither of them, and "anti-Pax6" is an antibody.
      const isList = inside.some((word) => word < first && at(words, word).tag === "CC");
      const isNegated = words[first - 1]?.text === "-" && /^(?:anti|non)$/i.test(words[first - 2]?.text ?? "");
      return inside.includes(first) && inside.includes(last) && !isList && !isNegated;
    });
    return maxBy(options, (index) => at(names, index).last - at(names, index).first) ?? null;
  };
}
