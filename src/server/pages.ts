import { fileURLToPath } from "node:url";
import express, { Router } from "express";

const ROOT = fileURLToPath(new URL("../../dist/web", import.meta.url));

/** Nothing loads from, or is sent to, any other host. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'";

/** The static pages. They hold no data, so they need no key. */
export function pages(): Router {
  const headers = { "Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff" };
  return Router()
    .get("/graphql", (request, response, next) => {
      if (request.accepts("json", "html") === "html") response.sendFile("graphiql/index.html", { root: ROOT, headers });
      else next();
    })
    .use(express.static(ROOT, { setHeaders: (response) => response.set(headers) }));
}
