import type { EntityType } from "../../paper/annotations.js";
import { at, commonest, groupBy } from "../../paper/collections.js";
import { normaliseName, searchKey } from "../../paper/normaliseName.js";
import { shorten } from "../../paper/span.js";
import type { Run } from "../database.js";
import type { StoredChain } from "../papers/toRows.js";
import { activeLoads, lookUp } from "./dictionaries.js";

interface Linkable {
  readonly id: string;
  readonly text: string;
  readonly chains: readonly StoredChain[];
}

/** A way to find an entity: a wording in some paper, an ontology id, or its normalised name. */
interface Alias {
  readonly id: string;
  readonly kind: "NAME" | "ID" | "KEY";
  readonly text: string;
  readonly search: string;
  readonly key: string;
}

/**
 * Takes the `leaving` papers off their entities, lets `change` alter the graph, and puts `arriving` on
 * its own. All the entities involved are locked first, in order, which also guards their counts. Any left
 * without a paper go.
 */
export async function withEntities(
  run: Run,
  leaving: readonly string[],
  arriving: Linkable | null,
  change?: () => Promise<void>,
): Promise<void> {
  const loads = await activeLoads(run);
  const entities = arriving ? await entitiesOf(run, arriving, loads) : [];
  const former = await run<{ id: string }>(
    "UNWIND $leaving AS paper MATCH (:Paper {id: paper})-[:DISCUSSES]->(e) RETURN e.id AS id",
    { leaving },
  );
  const ids = [...new Set([...former, ...entities].map((entity) => entity.id))].sort();
  await run("UNWIND $ids AS id MERGE (e:Entity {id: id}) SET e.id = id", { ids });
  if (former.length > 0) await unlink(run, leaving);
  await change?.();

  if (arriving) {
    await run(
      `MATCH (p:Paper {id: $id}) SET p.linkedWith = $loads
      WITH p UNWIND $entities AS row MATCH (e:Entity {id: row.id})
      SET e.type = row.type, e.label = row.label, e.paperCount = coalesce(e.paperCount, 0) + 1,
        e.namedCount = coalesce(e.namedCount, 0) + row.named,
        e.sentenceCount = coalesce(e.sentenceCount, 0) + size(row.sentences)
      CREATE (p)-[:DISCUSSES {named: row.named, anaphoric: row.anaphoric, sentences: row.sentences,
        confidences: [value IN row.confidences | toFloat(value)]}]->(e)
      FOREACH (alias IN row.aliases |
        MERGE (a:Alias {id: alias.id}) ON CREATE SET a = alias
        MERGE (a)-[:ALIAS_OF]->(e)
        CREATE (p)-[:USES]->(a))
      FOREACH (id IN row.preferred | MERGE (a:Alias {id: id}) CREATE (p)-[:PREFERS]->(a))
      WITH e, row UNWIND row.chains AS chainId MATCH (c:Chain {id: chainId})
      CREATE (c)-[:REFERS_TO]->(e)
      WITH e, c MATCH (c)<-[:IN_CHAIN]-(m) SET m.entityId = e.id`,
      { id: arriving.id, loads, entities },
    );
  }
  if (former.length > 0) await dropUnused(run, ids);
  await rename(run, ids);
}

async function unlink(run: Run, leaving: readonly string[]): Promise<void> {
  await run(
    `UNWIND $leaving AS id MATCH (:Paper {id: id})-[d:DISCUSSES]->(e)
    WITH e, count(d) AS papers, sum(d.named) AS names, sum(size(d.sentences)) AS sentences
    SET e.paperCount = e.paperCount - papers, e.namedCount = e.namedCount - names,
      e.sentenceCount = e.sentenceCount - sentences`,
    { leaving },
  );
  await run("UNWIND $leaving AS id MATCH (:Paper {id: id})-[r:DISCUSSES|USES|PREFERS]->() DELETE r", { leaving });
  await run("UNWIND $leaving AS id MATCH (:Paper {id: id})-[:HAS_CHAIN]->()-[r:REFERS_TO]->() DELETE r", { leaving });
}

async function dropUnused(run: Run, ids: readonly string[]): Promise<void> {
  await run("UNWIND $ids AS id MATCH (:Entity {id: id})<-[:ALIAS_OF]-(a) WHERE NOT (a)<-[:USES]-() DETACH DELETE a", {
    ids,
  });
  await run("UNWIND $ids AS id MATCH (e:Entity {id: id}) WHERE NOT (e)<-[:DISCUSSES]-() DELETE e", { ids });
}

/** An entity's name is its dictionary's, or the wording that most papers prefer, whatever order they came in. */
async function rename(run: Run, ids: readonly string[]): Promise<void> {
  await run(
    `UNWIND $ids AS id MATCH (e:Entity {id: id})
    SET e.name = coalesce(e.label, COLLECT {
      MATCH (e)<-[:ALIAS_OF]-(a {kind: 'NAME'})
      RETURN a.text ORDER BY COUNT { (a)<-[:PREFERS]-() } DESC, size(a.text), a.text DESC LIMIT 1
    }[0])`,
    { ids },
  );
}

async function entitiesOf(run: Run, { text, chains }: Linkable, loads: readonly string[]): Promise<{ id: string }[]> {
  const named = chains.flatMap((chain) => (chain.names ? [{ ...chain, ...chain.names }] : []));
  const terms = await lookUp(run, named, loads);
  return [...groupBy(named, ({ identity }) => terms.get(identity)?.concept ?? identity)].map(([id, group]) => {
    const { type, identity } = at(group, 0);
    const label = terms.get(identity)?.label;
    const mentions = group.flatMap((chain) => chain.mentions);
    const wordings = mentions.flatMap(({ nameOffsets }) =>
      nameOffsets ? [shorten(text.slice(...nameOffsets), 200)] : [],
    );
    const preferred = commonest(wordings);
    const ontologyIds = [id, ...group.map((chain) => chain.identity)].filter((one) => !one.startsWith(`${type}:`));
    const sentences = [...groupBy(mentions, (mention) => mention.sentenceIndex)].sort(([a], [b]) => a - b);
    return {
      id,
      type,
      label,
      chains: group.map((chain) => chain.id),
      named: wordings.length,
      anaphoric: mentions.length - wordings.length,
      sentences: sentences.map(([index]) => index),
      confidences: sentences.map(([, inside]) => Math.max(...inside.map((mention) => mention.entityConfidence ?? 0))),
      preferred: aliasesOf(id, type, "NAME", preferred === undefined ? [] : [preferred]).map((alias) => alias.id),
      aliases: [
        ...aliasesOf(id, type, "NAME", label ? [...wordings, label] : wordings),
        ...aliasesOf(id, type, "ID", ontologyIds),
        ...aliasesOf(
          id,
          type,
          "KEY",
          group.map((chain) => chain.key).filter((key) => !wordings.some((one) => searchKey(one) === key)),
        ),
      ],
    };
  });
}

function aliasesOf(entity: string, type: EntityType, kind: Alias["kind"], texts: readonly string[]): Alias[] {
  return [...new Set(texts)].map((text) => ({
    id: `${entity} ${kind} ${text}`,
    kind,
    text,
    // An id is found whole or not at all: "pr" is no prefix of every protein.
    search: kind === "ID" ? "" : searchKey(text),
    key: kind === "ID" ? text.toUpperCase() : `${type}:${kind === "KEY" ? text : normaliseName(text, type)}`,
  }));
}
