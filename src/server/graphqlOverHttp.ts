import { ApolloServer } from "@apollo/server";
import {
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { expressMiddleware } from "@as-integrations/express5";
import express, { Router, type ErrorRequestHandler, type Response } from "express";
import type { GraphQLSchema } from "graphql";
import { describeError, type Logger } from "../ingest/log.js";
import { overLimit, type Limits } from "../paper/limits.js";
import { createContext, type Context, type Services } from "../resolvers/context.js";
import { roleOf, type Keys, type Role } from "./access.js";
import { admitOperation, PARSE_OPTIONS, type QueryLimits } from "./admitOperation.js";
import { publicError } from "./publicError.js";

export interface Api {
  readonly schema: GraphQLSchema;
  readonly services: Services;
  readonly keys: Keys;
  readonly limits: Limits;
  readonly queryLimits: QueryLimits;
  readonly log: Logger;
}

export const NEEDS_KEY = "This server needs an API key. Send it as `Authorization: Bearer KEY`.";
/** Enough for any query. Only a writer's request can hold a file. */
export const QUERY_BYTES = 1_000_000;

export function refuse(response: Response, status: number, code: string, message: string): void {
  response.status(status).json({ errors: [{ message, extensions: { code } }] });
}

export async function graphqlOverHttp({ schema, services, keys, limits, queryLimits, log }: Api): Promise<Router> {
  const apollo = new ApolloServer<Context & { role: Role }>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    parseOptions: PARSE_OPTIONS,
    logger: log,
    formatError: (formatted, error) => publicError(formatted, error, log),
    plugins: [
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      {
        requestDidStart: () =>
          Promise.resolve({
            didResolveOperation({ document, request, contextValue }) {
              const refusal = admitOperation(schema, { ...request, document }, contextValue.role, queryLimits);
              return refusal ? Promise.reject(refusal) : Promise.resolve();
            },
          }),
      },
    ],
  });
  await apollo.start();

  // Base64 makes a file a third longer. With room to spare, one just over the limit gets a user error.
  const bodyBytes = { reader: QUERY_BYTES, writer: QUERY_BYTES + Math.ceil(1.5 * limits.fileBytes) };
  const parsers = {
    reader: express.json({ limit: bodyBytes.reader }),
    writer: express.json({ limit: bodyBytes.writer }),
  };
  const tooLarge = (response: Response): void => {
    if (response.locals.role === "writer")
      refuse(response, 413, "FILE_TOO_LARGE", overLimit(limits, "fileBytes").message);
    else
      refuse(response, 413, "QUERY_TOO_LARGE", `The request is over the limit of ${QUERY_BYTES} bytes for a read key.`);
  };
  // Express tells an error handler by its four parameters.
  const onBadBody: ErrorRequestHandler = (error: { status?: number }, _request, response, _next) => {
    if (error.status === 413) tooLarge(response);
    else if (error.status && error.status < 500)
      refuse(response, error.status, "BAD_REQUEST", "The request's body is not JSON in UTF-8.");
    else {
      log.error({ error: describeError(error) }, "request failed");
      refuse(response, 500, "INTERNAL_SERVER_ERROR", "The server could not answer. Its log says why.");
    }
  };
  const router = Router();
  router.use((request, response, next) => {
    const role = roleOf(request.headers.authorization, keys);
    response.locals.role = role;
    if (!role) refuse(response.set("WWW-Authenticate", "Bearer"), 401, "UNAUTHENTICATED", NEEDS_KEY);
    else if (Number(request.headers["content-length"]) > bodyBytes[role]) tooLarge(response);
    else {
      parsers[role](request, response, (error?: unknown) => {
        request.body ??= {}; // so that Apollo, and not Express, answers a request without one
        next(error);
      });
    }
  });
  router.use(
    expressMiddleware(apollo, {
      context: ({ res }) => Promise.resolve({ ...createContext(services), role: res.locals.role as Role }),
    }),
  );
  return router.use(onBadBody);
}
