import { setOf } from "../../paper/collections.js";
import { oneLine } from "../draft.js";
import { child, elements, rawText, type Element, type Node } from "./element.js";

/** Nothing in these is running text, in JATS, PubMed XML or TEI. */
const SILENT = setOf(`fn graphic inline-graphic media object-id alt-text long-desc annotation annotation-xml table array
  table-wrap table-wrap-group fig fig-group supplementary-material boxed-text index-term note figure formula
  element-citation mixed-citation citation ref-list chem-struct-wrap`);
const SPACED = setOf("break lb s p title label disp-formula disp-formula-group list-item item");

/** Stands for a line break beside a tag, which may be a space or may be only indentation. */
const INDENT = "\u0001";
/** Stands for an edge of a subscript or superscript, which clings to what it is written on. */
const CLING = "\u0002";

/** The text of mixed content as a reader sees it, on one line. */
export function prose(nodes: readonly Node[] | undefined): string {
  /* eslint-disable no-control-regex */
  const text = (nodes ?? [])
    .map(render)
    .join("")
    .replace(/\u0001+/g, INDENT)
    .replace(
      /\u0001?\u0002\u0001?|(?<=\b[A-Z][a-z]?\u0001?\u0002\d+)\u0001(?=[A-Z][a-z]?(?![a-z]))|\u0001(?=[.,;:)\]/’]|[-–]\S|[-–]\u0001)|(?<=[([/]|\S[-–])\u0001/g,
      "",
    )
    .replace(/\u0001/g, " ");
  /* eslint-enable no-control-regex */
  return oneLine(text);
}

function render(node: Node): string {
  if (typeof node === "string") {
    return node.replace(/\s+/g, (space, offset: number) => {
      const atEdge = offset === 0 || offset + space.length === node.length;
      return atEdge && space.startsWith("\n") ? INDENT : " ";
    });
  }
  if (SILENT.has(node.name)) return "";
  if (node.name.startsWith("disp-formula")) return " ";
  if (node.name === "math") return mathText(node);
  if (node.name === "tex-math") return texText(rawText(node));
  if (node.name === "alternatives")
    return render(child(node, "math") ?? child(node, "textual-form") ?? child(node, "tex-math") ?? "");
  const inner = node.children.map(render).join("");
  // Left bare, the citation in "Pax6¹²" would become part of the name.
  if (isRaisedCitation(node)) return `${CLING}[${prose([rawText(node)]).replace(/[\s[\]]/g, "")}]`;
  if (node.name === "sup" || node.name === "sub") return CLING + inner;
  // PubMed sets headings such as "Approach." into an abstract with no space on either side.
  if (/^(?:i|b|italic|bold)$/.test(node.name) && /^\p{Lu}\p{Ll}{2}[\p{L} ]*[.:]$/u.test(inner))
    return INDENT + inner + INDENT;
  return SPACED.has(node.name) ? ` ${inner} ` : inner;
}

function isRaisedCitation(element: Element): boolean {
  const isCitation = ({ name, attributes }: Element): boolean => name === "xref" && attributes["ref-type"] === "bibr";
  const isRaised =
    element.name === "sup"
      ? elements(element).some(isCitation)
      : isCitation(element) && child(element, "sup") !== undefined;
  return isRaised && /^[\d\s,–−[\]-]+$/.test(rawText(element));
}

function mathText(element: Element): string {
  if (SILENT.has(element.name)) return "";
  const parts = elements(element).map(mathText);
  if (parts.length === 0) return oneLine(rawText(element));
  if (element.name === "mfenced")
    return `${element.attributes.open ?? "("}${parts.join(",")}${element.attributes.close ?? ")"}`;
  return parts.join(element.name === "mfrac" ? "/" : "");
}

/** The formula itself, without the preamble that PubMed Central wraps around each. */
function texText(source: string): string {
  const body = source.split("\\begin{document}").at(-1)?.split("\\end{document}")[0] ?? "";
  return oneLine(body.replace(/\\(?:text|math)[a-z]*|\\(?:left|right|[,;! ])|[${}_^]/g, ""));
}
