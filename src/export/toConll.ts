import type { Annotations } from "../paper/annotations.js";
import { append } from "../paper/collections.js";
import type { Paper } from "../paper/paper.js";
import { WORD, type Span } from "../paper/span.js";

/** CoNLL-2012 with the word and coreference columns filled. It cannot hold a gap, so such a mention is left out. */
export function toConll({ text, doi, pmid, pmcid }: Paper, { sentences, chains }: Annotations): string {
  const document = (pmcid ?? pmid ?? doi ?? "paper").replace(/[^\w.-]/g, "_");
  const [opening, closing] = [new Map<number, [Span, number][]>(), new Map<number, [Span, number][]>()];
  chains.forEach(({ mentions }, chain) => {
    for (const {
      spans: [span],
    } of mentions.filter((mention) => mention.spans.length === 1)) {
      append(opening, span[0], [span, chain]);
      append(closing, span[1], [span, chain]);
    }
  });
  const blocks = sentences.map(([from, to]) =>
    [...text.slice(from, to).matchAll(WORD)].map(({ 0: word, index }, position) => {
      const [start, end] = [from + index, from + index + word.length];
      const marks = [
        ...(closing.get(end) ?? []).filter(([span]) => span[0] < start).map(([, chain]) => `${chain})`),
        ...(opening.get(start) ?? []).map(([span, chain]) => (span[1] === end ? `(${chain})` : `(${chain}`)),
      ];
      return `${[document, 0, position, word, "-", "*", "-", "-", "-", "-", "*", marks.join("|") || "-"].join("\t")}\n`;
    }),
  );
  const body = blocks.filter((rows) => rows.length > 0).map((rows) => `${rows.join("")}\n`);
  return `#begin document (${document}); part 000\n${body.join("")}#end document\n`;
}
