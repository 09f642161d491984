// Compiles the server, and gathers the pages that it serves into dist/web.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], { stdio: "inherit" });
chmodSync("dist/cli/main.js", 0o755);

buildSync({
  entryPoints: { reader: "web/reader/main.tsx", styles: "web/reader/styles/reader.css" },
  outdir: "dist/web",
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".grass": "text" },
  banner: { js: "/*! Includes Preact: see /vendor/preact.LICENSE */" },
});
for (const file of ["index.html", "icon.svg", "neo4j/throughline.grass"])
  cpSync(`web/reader/${file}`, `dist/web/${basename(file)}`);

cpSync("web/graphiql", "dist/web/graphiql", { recursive: true });
const vendored = {
  "preact.LICENSE": "preact/LICENSE",
  "graphiql.js": "graphiql/graphiql.min.js",
  "graphiql.css": "graphiql/graphiql.min.css",
  "graphiql.LICENSE": "graphiql/LICENSE",
  "react.js": "react/umd/react.production.min.js",
  "react-dom.js": "react-dom/umd/react-dom.production.min.js",
  "react.LICENSE": "react/LICENSE",
  "graphql-ws.js": "graphql-ws/umd/graphql-ws.min.js",
  "graphql-ws.LICENSE": "graphql-ws/LICENSE.md",
};
for (const [name, source] of Object.entries(vendored)) cpSync(`node_modules/${source}`, `dist/web/vendor/${name}`);

// GraphiQL opens with the documented queries, which the tests run.
const examples = [...readFileSync("docs/queries.md", "utf8").matchAll(/```graphql\r?\n(query [^`]+)```/g)];
writeFileSync("dist/web/graphiql/examples.json", JSON.stringify(examples.map(([, query]) => ({ query }))));
writeFileSync("dist/.built", "");
