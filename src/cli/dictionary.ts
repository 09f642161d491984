import type { Config } from "../config.js";
import { openDictionary } from "../dictionary/openDictionary.js";
import { readDictionary } from "../dictionary/readDictionary.js";
import { listDictionaries, removeDictionary, storeDictionary } from "../graph/entities/dictionaries.js";
import { relinkPapers } from "../graph/entities/relinkPapers.js";
import { InputError } from "../paper/errors.js";
import { withLifetime } from "./lifetime.js";
import { openDatabase } from "./openDatabase.js";

export async function add(config: Config, source: string): Promise<void> {
  // The whole file is read before the database is touched, so a broken one changes nothing.
  const dictionary = await readDictionary(await openDictionary(source, config.dictionaryMirror));
  await withLifetime(async (lifetime) => {
    const { database } = await openDatabase(config, lifetime, true);
    await storeDictionary(database, dictionary);
    console.log(
      `Loaded ${dictionary.name}: ${dictionary.termCount} terms, less ${dictionary.ambiguousCount} ambiguous synonyms.`,
    );
    console.log(`Relinked ${await relinkPapers(database, { signal: lifetime.signal })} papers.`);
  });
}

export function remove(config: Config, name: string): Promise<void> {
  return withLifetime(async (lifetime) => {
    const { database } = await openDatabase(config, lifetime, true);
    if (!(await removeDictionary(database, name))) {
      throw new InputError(
        "NOT_FOUND",
        `No dictionary is named ${name}. \`throughline dictionary list\` shows those that are loaded.`,
      );
    }
    console.log(`Relinked ${await relinkPapers(database, { signal: lifetime.signal })} papers.`);
  });
}

export function list(config: Config): Promise<void> {
  return withLifetime(async (lifetime) => {
    const { database } = await openDatabase(config, lifetime, true);
    for (const { name, termCount } of await listDictionaries(database)) console.log(`${name}\t${termCount} terms`);
  });
}
