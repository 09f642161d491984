import { decodeHTMLStrict } from "entities";
import { SaxesParser } from "saxes";
import { InputError } from "../../paper/errors.js";
import { checkLimit, type Limits } from "../../paper/limits.js";
import type { Element } from "./element.js";

/** The old NLM names of the Greek letters, such as `&agr;`, which HTML's table lacks. */
const OLD_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh".split(" ").map((name) => `${name}gr`);

function namedCharacter(name: string): string | undefined {
  const greek = OLD_GREEK.indexOf(name.toLowerCase());
  if (greek >= 0) return String.fromCharCode((name === name.toLowerCase() ? 0x3b1 : 0x391) + greek);
  const decoded = decodeHTMLStrict(`&${name};`);
  return decoded === `&${name};` ? undefined : decoded;
}

/** Parses XML, dropping namespace prefixes. No DTD is read, so no entity is fetched or expands. */
export function parseXml(source: string, limits: Limits): Element {
  const document: Element = { name: "", attributes: {}, children: [] };
  const open = [document];
  const parser = new SaxesParser();
  let unknownEntity = "";
  parser.ENTITIES = new Proxy({}, { get: (_, name: string) => namedCharacter((unknownEntity = name)) });
  parser.on("opentag", ({ name, attributes }) => {
    const element = { name: name.slice(name.indexOf(":") + 1), attributes, children: [] };
    open.at(-1)?.children.push(element);
    checkLimit(limits, "xmlDepth", open.push(element) - 1);
  });
  parser.on("closetag", () => open.pop());
  const addText = (text: string): void => void open.at(-1)?.children.push(text);
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", ({ message }) => {
    const fault = message.replace(/^\d+:\d+: |\.$/g, "");
    const advice = fault.includes("undefined entity")
      ? `Entities from a DTD are not expanded: write &${unknownEntity.slice(0, 40)}; out as text.`
      : /unclosed tag|unexpected end/.test(fault)
        ? "The file looks cut short: download it again."
        : "Correct it, or download the file again.";
    throw new InputError(
      "MALFORMED_XML",
      `The XML is malformed at line ${parser.line}, column ${parser.column}: ${fault.slice(0, 200)}. ${advice}`,
    );
  });
  parser.write(source.trimStart()).close();
  return document;
}
