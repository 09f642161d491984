import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import express, { type Router } from "express";
import { SetupError, messageOf } from "../paper/errors.js";
import { checkExposure, isForeign, type Keys } from "./access.js";
import { graphqlOverHttp, refuse, type Api } from "./graphqlOverHttp.js";
import { graphqlOverWebSocket } from "./graphqlOverWebSocket.js";
import { operations } from "./operations.js";
import { pages } from "./pages.js";

export interface Listener {
  readonly url: string;
  /** Until this is called, the server is alive but not ready. */
  serve(api: Api): Promise<void>;
  close(): Promise<void>;
}

const CLOSE_MS = 3000;

/** Takes the port at once, so that a busy one is reported before Neo4j is started. */
export async function listen({ host, port }: { host: string; port: number }, keys: Keys): Promise<Listener> {
  checkExposure(host, keys);
  let routes: Router | undefined;
  let closeSockets: (() => Promise<void>) | undefined;
  const app = express()
    .disable("x-powered-by")
    .set("env", "production") // so that no page of Express's own shows a stack
    .use((request, response, next) => {
      if (isForeign(request.headers, keys))
        refuse(response, 403, "FORBIDDEN", "A server without API keys answers only its own pages, on localhost.");
      else if (request.path === "/health/live") response.json({ status: "alive" });
      else if (routes) routes(request, response, next);
      else
        refuse(
          response.set("Retry-After", "5"),
          503,
          "NOT_READY",
          "The server is starting or stopping. Try again shortly.",
        );
    });
  const server = createServer(app).listen(port, host);
  await once(server, "listening").catch((error: unknown) => {
    const busy = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new SetupError(
      busy
        ? `Port ${port} is in use. Stop what is using it, or pass another with --port.`
        : `Cannot listen on ${host}:${port} (${messageOf(error)}).`,
    );
  });
  const shown = { "0.0.0.0": "127.0.0.1", "::": "[::1]" }[host] ?? (host.includes(":") ? `[${host}]` : host);
  return {
    url: `http://${shown}:${(server.address() as AddressInfo).port}`,
    async serve(api) {
      closeSockets = graphqlOverWebSocket(server, api);
      routes = express
        .Router()
        .use(pages(), operations(api))
        .use("/graphql", await graphqlOverHttp(api));
    },
    async close() {
      routes = undefined;
      const closed = once(server.close(), "close");
      const deadline = setTimeout(() => {
        server.closeAllConnections();
      }, CLOSE_MS);
      await Promise.all([closeSockets?.(), closed]);
      clearTimeout(deadline);
    },
  };
}
