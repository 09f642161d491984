import { createReadStream, existsSync } from "node:fs";
import { Readable } from "node:stream";
import { InputError, SetupError, messageOf } from "../paper/errors.js";

const OBO = "https://purl.obolibrary.org/obo";

/** Where the makers of each well-known dictionary publish it. */
export const DICTIONARY_URLS: Readonly<Record<string, string>> = {
  hgnc: "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt",
  mgi: "https://www.informatics.jax.org/downloads/reports/MRK_List2.rpt",
  cl: `${OBO}/cl/cl-basic.obo`,
  uberon: `${OBO}/uberon/uberon-basic.obo`,
  go: `${OBO}/go/go-basic.obo`,
  mondo: `${OBO}/mondo.obo`,
  chebi: `${OBO}/chebi.obo`,
  ncbitaxon: `${OBO}/ncbitaxon.obo`,
};

/** The bytes of a file, or of a well-known dictionary. A mirror has the same file names in one folder. */
export async function openDictionary(source: string, mirror?: string): Promise<ReadableStream<Uint8Array>> {
  if (existsSync(source)) {
    const bytes = Readable.toWeb(createReadStream(source)) as ReadableStream<Uint8Array>;
    return source.endsWith(".gz") ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes;
  }
  const [, home] = Object.entries(DICTIONARY_URLS).find(([name]) => name === source.toLowerCase()) ?? [];
  if (!home)
    throw new InputError(
      "NOT_FOUND",
      `${source} is neither a file nor one of ${Object.keys(DICTIONARY_URLS).join(", ")}.`,
    );
  const url = mirror ? mirror + home.slice(home.lastIndexOf("/")) : home;
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    return response.body as ReadableStream<Uint8Array>;
  } catch (error) {
    throw new SetupError(`${url} could not be fetched (${messageOf(error)}). Download it yourself and give the file.`);
  }
}
