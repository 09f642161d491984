import pThrottle from "p-throttle";
import { z } from "zod";
import { InputError, PassingError } from "../paper/errors.js";
import { cleanIds, type Identifier } from "../paper/identifier.js";
import type { Limits } from "../paper/limits.js";
import type { PaperIds } from "../paper/paper.js";
import { get, isBusy, type Reply } from "./httpClient.js";

export interface SourceSettings {
  readonly europePmcUrl: string;
  readonly eutilsUrl: string;
  readonly idConverterUrl: string;
  readonly ncbiApiKey?: string | undefined;
  readonly email?: string | undefined;
}

export type PaperFetcher = (
  identifier: Identifier,
  signal: AbortSignal,
) => Promise<{ bytes: Uint8Array; ids: PaperIds }>;

const text = z.coerce.string().optional();
const conversion = z.object({ records: z.array(z.object({ pmcid: text, pmid: text, doi: text })) });

/** Fetches JATS from Europe PMC and then NCBI. An identifier only ever fills a parameter of these addresses. */
export function paperFetcher(settings: SourceSettings, limits: Limits): PaperFetcher {
  const pacer = (perSecond: number): (() => Promise<void>) =>
    pThrottle({ limit: 1, interval: 1050 / perSecond })(() => Promise.resolve());
  const [europePace, ncbiPace] = [pacer(10), pacer(settings.ncbiApiKey ? 10 : 3)];
  const askNcbi = (address: string, query: Record<string, string | undefined>, signal: AbortSignal): Promise<Reply> => {
    const url = new URL(address);
    for (const [name, value] of Object.entries({ ...query, tool: "throughline", email: settings.email })) {
      if (value) url.searchParams.set(name, value);
    }
    return get(url, limits, ncbiPace, signal);
  };

  const convert = async ({ kind, value }: Identifier, signal: AbortSignal): Promise<PaperIds> => {
    if (kind === "pmcid") return cleanIds({ pmcid: value });
    const reply = await askNcbi(`${settings.idConverterUrl}/`, { ids: value, idtype: kind, format: "json" }, signal);
    if (reply.status === 400) return cleanIds({});
    try {
      return cleanIds({ ...conversion.parse(JSON.parse(reply.body.toString())).records[0], [kind]: value });
    } catch {
      throw unavailable(value, "The PMC ID converter", reply);
    }
  };

  return async (identifier, signal) => {
    const ids = await convert(identifier, signal);
    const notInPmc = new InputError(
      "NOT_IN_PMC",
      `PubMed Central does not have ${identifier.value}. Send its PDF or XML instead.`,
    );
    if (!ids.pmcid) throw notInPmc;
    const europe = await get(new URL(`${settings.europePmcUrl}/${ids.pmcid}/fullTextXML`), limits, europePace, signal);
    if (contentOf(europe) === "full") return { bytes: europe.body, ids };

    const query = { db: "pmc", id: ids.pmcid.slice(3), retmode: "xml", api_key: settings.ncbiApiKey };
    const ncbi = await askNcbi(`${settings.eutilsUrl}/efetch.fcgi`, query, signal);
    const content = contentOf(ncbi);
    if (content === "full") return { bytes: ncbi.body, ids };
    if (content === "absent") throw notInPmc;
    if (content === "unknown") throw unavailable(identifier.value, "Europe PMC had no full text, and NCBI", ncbi);
    throw new InputError(
      "RESTRICTED",
      `The publisher of ${identifier.value} withholds its full text. Send its PDF instead.`,
    );
  };
}

/** The services answer 200 for much that is not a paper, so the body decides. */
function contentOf(reply: Reply): "full" | "withheld" | "absent" | "unknown" {
  const xml = reply.body.toString("latin1");
  if (isBusy(reply) || /api.?key/i.test(xml.slice(0, 200))) return "unknown";
  if (reply.status === 400 || reply.status === 404) return "absent";
  if (reply.status !== 200 || !/<\/(?:article|pmc-articleset|eFetchResult)>\s*$/.test(xml.slice(-200)))
    return "unknown";
  if (!/<article[\s>]/.test(xml)) return "absent";
  return /<body[\s>]/.test(xml.split("<sub-article")[0] ?? "") ? "full" : "withheld";
}

function unavailable(value: string, service: string, { status, failure }: Reply): PassingError {
  const cause = status === 200 ? "a broken reply" : failure;
  return new PassingError("SOURCE_UNAVAILABLE", `${service} gave no answer for ${value} (${cause}). Try again later.`);
}
