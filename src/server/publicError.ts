import { unwrapResolverError } from "@apollo/server/errors";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { databaseCode, isOutage } from "../graph/database.js";
import { describeError, type Logger } from "../ingest/log.js";

/** An error as a client may see it. Those that we did not write for clients are logged and replaced. */
export function publicError(formatted: GraphQLFormattedError, error: unknown, log: Logger): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  if (cause instanceof GraphQLError) return formatted;
  log.error({ path: formatted.path, error: describeError(cause) }, "request failed");
  const [code, message] = isOutage(cause)
    ? ["DATABASE_UNAVAILABLE", "The database is not answering. Try again shortly."]
    : databaseCode(cause)?.includes("TransactionTimedOut")
      ? ["QUERY_TIMEOUT", "The query took longer than the limit. Ask for less at once."]
      : ["INTERNAL_SERVER_ERROR", "The server could not answer. Its log says why."];
  return { ...formatted, message, extensions: { code } };
}
