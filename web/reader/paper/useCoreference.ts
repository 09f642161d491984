import { requestAll } from "../api/request.js";
import { useLoad, type Load } from "../api/useLoad.js";
import { useShownQuery } from "../api/useShownQuery.js";
import { linkMentions, type Coreference } from "./linkMentions.js";
import { CHAINS, MENTIONS } from "./queries.js";

/** All of a paper's chains and mentions, so that choosing one needs no request. */
export function useCoreference(id: string): Load<Coreference> {
  useShownQuery(CHAINS, { id });
  useShownQuery(MENTIONS, { id });
  return useLoad(
    async (signal) =>
      linkMentions(
        ...(await Promise.all([
          requestAll(CHAINS, { id }, (data) => data.paper?.chains, signal),
          requestAll(MENTIONS, { id }, (data) => data.paper?.mentions, signal),
        ])),
      ),
    [id],
  );
}
