import { request } from "../api/request.js";
import type { Operation } from "../api/types.js";
import { useLoad } from "../api/useLoad.js";
// Its colours are rgb(), because a linked command cannot hold a #.
import styleSheet from "./throughline.grass";

const BROWSER_URL: Operation<{ service: { browserUrl: string | null } }, object> = /* GraphQL */ `
  query BrowserUrl {
    service {
      browserUrl
    }
  }
`;

/** Links that open Neo4j Browser with a query, or the style sheet, in its editor. None if its address is unknown. */
export function BrowserLink({ cypher }: { cypher: string }) {
  const browserUrl = useLoad((signal) => request(BROWSER_URL, {}, signal), []).data?.service.browserUrl;
  if (!browserUrl) return null;
  const editing = (command: string): string =>
    `${browserUrl}${browserUrl.includes("?") ? "&" : "?"}cmd=edit&arg=${encodeURIComponent(command)}`;
  return (
    <p class="browser-links">
      <a href={editing(cypher)} target="_blank">
        Draw in Neo4j Browser
      </a>
      <a
        class="note"
        href={editing(`:style ${styleSheet.replace(/\s+/g, " ")}`)}
        target="_blank"
        title="Run this once in Neo4j Browser, for captions and colours"
      >
        Set its style
      </a>
    </p>
  );
}
