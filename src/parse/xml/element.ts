import { oneLine } from "../draft.js";

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: Node[];
}
export type Node = Element | string;

export function elements(parent: Element | undefined, name?: string): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element => typeof node !== "string" && (name ?? node.name) === node.name,
  );
}

/** Follows the first child of each name in turn. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => elements(element, name)[0], parent);
}

/** The outermost descendants that have one of the names. */
export function findAll(parent: Element | undefined, ...names: string[]): Element[] {
  return elements(parent).flatMap((element) => (names.includes(element.name) ? [element] : findAll(element, ...names)));
}

export function rawText(node: Node | undefined): string {
  return typeof node === "string" ? node : (node?.children ?? []).map(rawText).join("");
}

export function plainText(element: Element | undefined): string {
  return oneLine(rawText(element));
}

/** The text of the first element whose attribute has one of the values. */
export function textWhere(candidates: Element[], attribute: string, ...values: string[]): string | undefined {
  const found = candidates.find((element) => values.includes(element.attributes[attribute]?.toLowerCase() ?? ""));
  return found && plainText(found);
}
