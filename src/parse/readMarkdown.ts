import type { Token } from "markdown-it";
import { oneLine, type Block, type Draft } from "./draft.js";
import { captionLabel, standardKind, withoutReferences } from "./headings.js";

const FRONT_MATTER = /^---\n((?:[\w -].*\n)+?)---\n/;

export function looksLikeMarkdown(text: string): boolean {
  return /^#{1,6} +[^\sa-z]|^#{2,6} \S|^={3,}$/m.test(text) || FRONT_MATTER.test(text.slice(0, 5000));
}

export async function readMarkdown(source: string): Promise<Draft> {
  const { default: MarkdownIt } = await import("markdown-it"); // slow to load
  const [whole = "", front = ""] = FRONT_MATTER.exec(source.slice(0, 5000)) ?? [];
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}: *["']?(.*?)["']? *$`, "im").exec(front)?.[1];
  const title = field("title");
  const blocks: Block[] = title ? [{ role: "title", text: oneLine(title) }] : [];
  const tokens = new MarkdownIt({ html: true }).parse(source.slice(whole.length), {});
  tokens.forEach((token, index) => {
    const opener = tokens[index - 1];
    if (token.type !== "inline" || !opener) return;
    const text = oneLine((token.children ?? []).map(proseOf).join(""));
    if (opener.type === "heading_open") {
      const isTitle = blocks.length === 0 && !standardKind(text);
      blocks.push(isTitle ? { role: "title", text } : { role: "heading", text, level: Number(opener.tag.slice(1)) });
    } else if (opener.type === "paragraph_open" && !text.startsWith("$$")) {
      blocks.push({ role: captionLabel(text) ? "caption" : "paragraph", text });
    }
  });
  return {
    blocks: withoutReferences(blocks),
    doi: field("doi"),
    pmid: field("pmid"),
    pmcid: field("pmcid"),
    date: field("(?:date|year)"),
    licence: field("licen[cs]e"),
  };
}

function proseOf(token: Token, index: number, tokens: Token[]): string {
  if (token.type === "text" || token.type === "code_inline") return token.content;
  // Allele names such as Pax6<Sey> look like tags, and are not.
  if (token.type === "html_inline")
    return /^<(?:!--|\/?(?:su[bp]|[abiu]|em|strong|span|img|br)\b)/.test(token.content) ? "" : token.content;
  const followsHyphen = /\S-$/.test(tokens[index - 1]?.content ?? "");
  return token.type.endsWith("break") && !followsHyphen ? " " : "";
}
