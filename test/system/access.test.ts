import { once } from "node:events";
import { request } from "node:http";
import { getIntrospectionQuery } from "graphql";
import { auditServer } from "graphql-http";
import { createClient } from "graphql-ws";
import { beforeAll, describe, expect, test } from "vitest";
import WebSocket from "ws";
import { sharedNeo4j } from "../support/neo4j.js";
import { LENS } from "../support/papers.js";
import { workbench } from "../support/processes.js";

const neo4j = sharedNeo4j();
const bench = workbench();
const [READ, WRITE] = ["read-key-0123456789", "write-key-0123456789"];
const COUNT = "{ papers { totalCount } }";
const DELETE = 'mutation { deletePaper(id: "x") { deletedId } }';

const codeOf = async (response) => (await (await response).json()).errors?.[0].extensions.code ?? "OK";

async function overSocket(server, query, { key, origin } = {}) {
  const webSocketImpl = class extends WebSocket {
    constructor(url, protocol) {
      super(url, protocol, { origin });
    }
  };
  const client = createClient({
    url: `${server.url.replace("http", "ws")}/graphql`,
    webSocketImpl,
    retryAttempts: 0,
    connectionParams: { authorization: `Bearer ${key}` },
  });
  const results = client.iterate({ query });
  return results
    .next()
    .then(
      ({ value }) => value.errors?.[0].extensions.code ?? "OK",
      (error) => error[0]?.extensions.code ?? "REFUSED",
    )
    .finally(() => results.return());
}

describe("a server without keys", () => {
  let server;
  beforeAll(async () => {
    // A heap this small would not survive holding what it refuses.
    server = await bench.serve({
      ...neo4j.env,
      THROUGHLINE_MAX_QUERY_ROWS: "2000",
      NODE_OPTIONS: "--max-old-space-size=256",
    });
    await server.ingest({ text: LENS });
    return () => server.stop();
  });

  test("passes every MUST of the GraphQL over HTTP audit", async () => {
    const musts = (await auditServer({ url: `${server.url}/graphql` })).filter((result) =>
      result.name.startsWith("MUST"),
    );
    expect(musts.length).toBeGreaterThan(10);
    expect(musts.filter((result) => result.status !== "ok").map((result) => result.name)).toEqual([]);
  });

  test("answers its own pages, and no other site's", async () => {
    expect(await codeOf(server.post(COUNT, {}, { origin: server.url }))).toBe("OK");
    expect(await overSocket(server, COUNT, { origin: server.url })).toBe("OK");
    for (const origin of ["https://site.example", "http://127.0.0.1:1", "null"]) {
      expect(await codeOf(server.post(DELETE, {}, { origin }))).toBe("FORBIDDEN");
      expect(await overSocket(server, COUNT, { origin })).toBe("REFUSED");
    }
    const [rebound] = await once(
      request(`${server.url}/graphql`, { headers: { host: "site.example" } }).end(),
      "response",
    );
    expect(rebound.resume().statusCode).toBe(403);
  });

  const nested = (levels) => `{ mention(id: "x") { ${"antecedent { ".repeat(levels)} id ${"}".repeat(levels)} } }`;
  const WIDE = "papers(first: 500) { nodes { chains(first: 100) { nodes { id label size } } } }";
  const doubling = Array.from(
    { length: 40 },
    (_, level) => `fragment F${level} on Query { ...F${level + 1} ...F${level + 1} }`,
  ).join(" ");
  test.each([
    ["QUERY_TOO_DEEP", nested(20)],
    [
      "QUERY_TOO_DEEP",
      `{ mention(id: "x") { ...A } } fragment A on Mention { ${"antecedent { ".repeat(10)} ...B ${"}".repeat(10)} } fragment B on Mention { ${"antecedent { ".repeat(10)} id ${"}".repeat(10)} }`,
    ],
    ["QUERY_TOO_COSTLY", `{ ${[1, 2, 3, 4, 5, 6, 7].map((alias) => `a${alias}: ${WIDE}`).join(" ")} }`],
    ["QUERY_TOO_COSTLY", `{ ...F0 } ${doubling} fragment F40 on Query { __typename }`],
    [
      "QUERY_TOO_LARGE",
      `{ papers(first: 1) { nodes { chains(first: 1) { nodes { ${"mentions { nodes { chain { ".repeat(3)} id ${"} } }".repeat(3)} } } } } }`,
    ],
    ["OK", `{ ${WIDE} }`],
    ["OK", getIntrospectionQuery()],
  ])("gives %s for query %#, over HTTP and WebSocket", async (code, query) => {
    expect([await codeOf(server.post(query)), await overSocket(server, query)]).toEqual([code, code]);
  });

  test("refuses input past each limit, and keeps serving", async () => {
    expect(await codeOf(server.post(`{ ${"__typename ".repeat(5000)} }`))).toBe("GRAPHQL_PARSE_FAILED");
    expect(await codeOf(server.post(COUNT, { filler: "a".repeat(80e6) }))).toBe("FILE_TOO_LARGE");
    const inputs = [{ text: "a".repeat(50_000_001) }, { text: "a ".repeat(1_000_001) }, { text: "<a>".repeat(300) }];
    for (const [index, code] of ["FILE_TOO_LARGE", "TEXT_TOO_LONG", "XML_TOO_DEEP"].entries()) {
      expect((await server.submit(inputs[index])).userErrors[0].code).toBe(code);
    }
    expect(await server.query(COUNT)).toEqual({ papers: { totalCount: 1 } });
  });

  test("shows no stack, Cypher or secret for a fault of the database", async () => {
    await neo4j.cypher("MATCH (p:Paper) SET p.title = [1]");
    const answer = await (await server.post('{ papers(search: "a") { totalCount } }')).text();
    expect(answer).toContain("INTERNAL_SERVER_ERROR");
    await server.untilSaid(/request failed/);
    expect(answer + server.stdout + server.stderr).not.toMatch(
      new RegExp(`toLower|MATCH|\\.js:\\d|${neo4j.connection.password}`),
    );
    for (const line of server.stderr.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("level");
  });

  test("serves GraphiQL from its own files", async () => {
    const page = await (await fetch(`${server.url}/graphql`, { headers: { accept: "text/html" } })).text();
    const assets = [...page.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map((match) => match[1]);
    expect(assets).toContain("/vendor/graphiql.js");
    for (const asset of assets)
      expect([asset[0], (await fetch(server.url + asset, { method: "HEAD" })).status]).toEqual(["/", 200]);
  });
});

describe("a server with keys", () => {
  let server;
  beforeAll(
    async () =>
      (server = await bench.serve({ ...neo4j.env, THROUGHLINE_READ_KEYS: READ, THROUGHLINE_WRITE_KEYS: WRITE })),
  );

  test.each([
    ["", "UNAUTHENTICATED", "UNAUTHENTICATED"],
    ["wrong-key-0123456789", "UNAUTHENTICATED", "UNAUTHENTICATED"],
    [READ, "OK", "FORBIDDEN"],
    [WRITE, "OK", "OK"],
  ])("gives the key %j %s for reading and %s for writing", async (key, ...codes) => {
    for (const [index, query] of [COUNT, DELETE].entries()) {
      expect(await codeOf(server.post(query, {}, { authorization: `Bearer ${key}` }))).toBe(codes[index]);
      expect(await overSocket(server, query, { key })).toBe(codes[index].replace("UNAUTHENTICATED", "REFUSED"));
    }
  });

  test("reports its health to anyone, and its metrics to a key", async () => {
    const statuses = await Promise.all(
      ["health/live", "health/ready", "metrics"].map(async (path) => (await fetch(`${server.url}/${path}`)).status),
    );
    expect(statuses).toEqual([200, 200, 401]);
    expect(await (await fetch(`${server.url}/health/ready`)).json()).toMatchObject({ status: "ready", device: "cpu" });
    const metrics = await (
      await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${READ}` } })
    ).text();
    expect(metrics).toMatch(
      /throughline_request_duration_seconds_count\{status="401"\} 4[^]*throughline_jobs\{status="DONE"\} 1/,
    );
  });
});
