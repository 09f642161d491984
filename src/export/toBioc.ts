import { escapeUTF8 } from "entities";
import type { Annotations } from "../paper/annotations.js";
import { at, groupBy } from "../paper/collections.js";
import type { Paper } from "../paper/paper.js";
import { sectionFinder } from "../paper/sectionFinder.js";
import type { Span } from "../paper/span.js";
import { inCodePoints } from "./codePoints.js";

/** XML 1.0 cannot hold control characters. A space keeps the offsets. */
// eslint-disable-next-line no-control-regex
const escape = (text: string): string => escapeUTF8(text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, " "));

function infons(values: Record<string, string | number | null | undefined>): string {
  return Object.entries(values)
    .map(([key, value]) =>
      value === null || value === undefined ? "" : `<infon key="${key}">${escape(String(value))}</infon>`,
    )
    .join("");
}

/** BioC XML: a passage for each paragraph, an annotation for each mention and name, a relation for each chain. */
export function toBioc(paper: Paper, { sentences, chains, names, model }: Annotations): string {
  const { text, sections } = paper;
  const counted = inCodePoints(text);
  const annotation = (id: string, spans: readonly Span[], fields: Parameters<typeof infons>[0]): string => {
    const locations = spans.map(counted).map(([start, end]) => `<location offset="${start}" length="${end - start}"/>`);
    const words = spans.map((span) => text.slice(...span)).join(" ");
    return `<annotation id="${id}">${infons(fields)}${locations.join("")}<text>${escape(words)}</text></annotation>`;
  };
  const annotations = groupBy(
    [
      ...names.map(({ span, sentence, type, entity }, index) => ({
        sentence,
        xml: annotation(`N${index}`, [span], { type, identifier: entity }),
      })),
      ...chains.flatMap((chain, number) =>
        chain.mentions.map(({ spans, sentence, kind, antecedent }, index) => ({
          sentence,
          xml: annotation(`M${number}.${index}`, spans, {
            type: "mention",
            kind,
            antecedent: antecedent && `M${number}.${antecedent.mention}`,
            confidence: antecedent?.confidence,
          }),
        })),
      ),
    ],
    (one) => one.sentence,
  );

  const sectionAt = sectionFinder(sections);
  let next = 0;
  const passages = [...text.matchAll(/\S(?:[^\n]*\S)?/g)].map(({ 0: line, index: start }) => {
    const inside: string[] = [];
    for (; (sentences[next]?.[0] ?? Infinity) < start + line.length; next++)
      inside.push(...(annotations.get(next) ?? []).map((one) => `${one.xml}\n`));
    const { kind, title } = at(sections, sectionAt(start));
    const type = start === 0 && line === paper.title ? "title" : line === title ? "title_1" : "paragraph";
    const head = `${infons({ type, section_type: kind, section: title })}<offset>${counted([start, start])[0]}</offset>`;
    return `<passage>${head}<text>${escape(line)}</text>\n${inside.join("")}</passage>`;
  });
  const relations = chains.map(({ label, entity, mentions }, number) => {
    const nodes = mentions.map((_, index) => `<node refid="M${number}.${index}" role="mention"/>`);
    return `<relation id="C${number}">${infons({ type: "coreference", label, identifier: entity })}${nodes.join("")}</relation>`;
  });
  const { doi, pmid, pmcid, title, year, licence } = paper;
  return [
    `<?xml version="1.0" encoding="UTF-8"?>\n<collection><source>Throughline</source><date></date><key></key>${infons({ model })}`,
    `<document><id>${escape(pmcid ?? pmid ?? doi ?? title)}</id>${infons({ title, doi, pmid, pmcid, year, license: licence })}`,
    ...passages,
    ...relations,
    "</document></collection>\n",
  ].join("\n");
}
