import { writePaper } from "../../src/graph/papers/writePaper.js";

/**
 * Stores a paper whose chains the test states itself, so that it depends on no model. Each sentence is a paragraph.
 * A chain is a list of mentions, and a mention is `[sentence, ...words]`, with several words if it has gaps.
 * `{ gene, mentions }` is a chain about a gene: its mentions that hold the gene's name are names, and the rest may be
 * replaced by it.
 */
export function storeAnnotated(database, title, lines, givenChains) {
  const text = lines.join("\n");
  let end = -1;
  const sentences = lines.map((line) => [end + 1, (end += line.length + 1)]);
  const spanOf = (sentence, words) => {
    const start = text.indexOf(words, sentences[sentence][0]);
    return [start, start + words.length];
  };

  const names = [];
  const chains = givenChains.map((given) => {
    const { gene, mentions } = Array.isArray(given) ? { mentions: given } : given;
    const key = gene?.toLowerCase();
    const entity = gene ? `GENE:${key}` : null;
    return {
      label: gene ?? mentions[0].slice(1).join(" "),
      entity,
      mentions: mentions.map(([sentence, ...words], index) => {
        const isName = gene && words.some((part) => part.includes(gene));
        if (isName) names.push({ span: spanOf(sentence, gene), sentence, type: "GENE", entity, key });
        const before = mentions[index - 1];
        return {
          spans: words.map((part) => spanOf(sentence, part)),
          kind: isName ? "NAME" : "PHRASE",
          sentence,
          name: isName ? names.length - 1 : null,
          antecedent: before ? { mention: index - 1, sentenceDistance: sentence - before[0], confidence: 0.75 } : null,
          entityConfidence: gene ? (isName ? 1 : 0.75) : null,
          replacement: gene && !isName ? gene : null,
        };
      }),
    };
  });

  const sections = [{ title: null, kind: "ABSTRACT", parent: null, span: [0, text.length] }];
  const paper = {
    title,
    text,
    sections,
    abstractOnly: true,
    doi: null,
    pmid: null,
    pmcid: null,
    year: null,
    licence: null,
  };
  return database.transaction((run) => writePaper(run, paper, { model: "stated", sentences, chains, names }));
}
