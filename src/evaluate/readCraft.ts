import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ENTITY_TYPES, type EntityType } from "../paper/annotations.js";
import { groupBy } from "../paper/collections.js";
import { SetupError } from "../paper/errors.js";
import { DEFAULT_LIMITS } from "../paper/limits.js";
import type { Span } from "../paper/span.js";
import { child, elements, findAll, type Element } from "../parse/xml/element.js";
import { parseXml } from "../parse/xml/parseXml.js";

export interface GoldName {
  readonly span: Span;
  readonly type: EntityType;
  readonly entity: string;
}

/** One article of CRAFT with what its annotators marked. Offsets count UTF-16 code units, as ours do. */
export interface Article {
  readonly id: string;
  readonly text: string;
  /** The tokens of each sentence. */
  readonly sentences: readonly (readonly Span[])[];
  readonly chains: readonly (readonly Span[])[][];
  readonly names: readonly GoldName[];
}

const CONCEPT_FILES: Record<EntityType, string> = {
  GENE: "PR/PR/knowtator/ID.txt.knowtator.xml",
  CHEMICAL: "CHEBI/CHEBI/knowtator/ID.txt.knowtator.xml",
  CELL_TYPE: "CL/CL/knowtator/ID.txt.knowtator.xml",
  ANATOMY: "UBERON/UBERON/knowtator/ID.txt.knowtator.xml",
  ORGANISM: "NCBITaxon/NCBITaxon/knowtator/ID.txt.knowtator.xml",
  DISEASE: "MONDO/MONDO_without_genotype_annotations/knowtator-2/ID.xml",
  CELL_COMPONENT: "GO_CC/GO_CC/knowtator/ID.txt.knowtator.xml",
  PROCESS: "GO_BP/GO_BP/knowtator/ID.txt.knowtator.xml",
};

/** Reads the articles of one split from an upstream checkout. */
export async function readCraft(root: string, split: string): Promise<Article[]> {
  const read = (path: string): Promise<string> =>
    readFile(join(root, path), "utf8").catch(() => {
      throw new SetupError(`${root} has no ${path}. Give a checkout of CRAFT, and a split that it has.`);
    });
  const readXml = async (path: string): Promise<Element> => parseXml(await read(path), DEFAULT_LIMITS);

  const articles: Article[] = [];
  for (const id of (await read(`articles/ids/craft-ids-${split}.txt`)).match(/\d+/g) ?? []) {
    const text = await read(`articles/txt/${id}.txt`);
    const spansOf = spanReader(text);
    const names: GoldName[] = [];
    for (const type of ENTITY_TYPES) {
      names.push(
        ...conceptsOf(
          await readXml(`concept-annotation/${CONCEPT_FILES[type].replace("ID.", `${id}.`)}`),
          type,
          spansOf,
        ),
      );
    }
    articles.push({
      id,
      text,
      sentences: tokensOf(text, await read(`structural-annotation/dependency/conllu/${id}.conllu`)),
      chains: chainsOf(await readXml(`coreference-annotation/knowtator-2/${id}.xml`), spansOf),
      names,
    });
  }
  return articles;
}

type SpanReader = (annotation: Element) => Span[];

/** CRAFT counts characters. */
function spanReader(text: string): SpanReader {
  const offsets = [...[...text.matchAll(/[^]/gu)].map((character) => character.index), text.length];
  const offsetOf = (count: string | undefined): number => offsets[Number(count)] ?? text.length;
  return (annotation) =>
    elements(annotation, "span")
      .map(({ attributes }): Span => [offsetOf(attributes.start), offsetOf(attributes.end)])
      .sort((a, b) => a[0] - b[0]);
}

function tokensOf(text: string, conllu: string): Span[][] {
  let end = 0;
  return conllu
    .trim()
    .split("\n\n")
    .map((sentence) =>
      [...sentence.matchAll(/^\d+\t([^\t]+)/gm)].map(([, form = ""]): Span => {
        const start = text.indexOf(form, end);
        return [start, (end = start + form.length)];
      }),
    );
}

const byId = (found: readonly Element[]): Map<string | undefined, Element> =>
  new Map(found.map((element) => [element.attributes.id, element]));

function chainsOf(project: Element, spansOf: SpanReader): Span[][][] {
  const annotations = byId(findAll(project, "annotation"));
  const links = findAll(project, "graph-space").flatMap((space) => {
    const vertices = byId(elements(space, "vertex"));
    const annotationAt = (vertex: string | undefined): Element | undefined =>
      annotations.get(vertices.get(vertex)?.attributes.annotation);
    return elements(space, "triple")
      .filter(({ attributes }) => attributes.property === "Coreferring strings")
      .map(({ attributes }) => ({ chain: annotationAt(attributes.subject), member: annotationAt(attributes.object) }));
  });
  return [...groupBy(links, (link) => link.chain).values()].map((chain) =>
    chain.flatMap(({ member }) => (member ? [spansOf(member)] : [])),
  );
}

/** Discontinuous annotations are left out. */
function conceptsOf(project: Element, type: EntityType, spansOf: SpanReader): GoldName[] {
  const classes = byId(findAll(project, "classMention"));
  return findAll(project, "annotation").flatMap((annotation) => {
    const [span, ...more] = spansOf(annotation);
    const concept =
      child(annotation, "class") ?? child(classes.get(child(annotation, "mention")?.attributes.id), "mentionClass");
    return span && more.length === 0 ? [{ span, type, entity: concept?.attributes.id ?? "" }] : [];
  });
}
