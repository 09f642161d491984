import type { IncomingMessage, Server } from "node:http";
import { GraphQLError, parse, validate } from "graphql";
import { useServer } from "graphql-ws/use/ws";
import { WebSocketServer } from "ws";
import { createContext } from "../resolvers/context.js";
import { isForeign, roleOf, type Role } from "./access.js";
import { admitOperation, PARSE_OPTIONS } from "./admitOperation.js";
import { QUERY_BYTES, type Api } from "./graphqlOverHttp.js";
import { publicError } from "./publicError.js";

/** Serves graphql-ws under the same keys and limits as HTTP. Returns the function that closes it. */
export function graphqlOverWebSocket(
  server: Server,
  { schema, services, keys, queryLimits, log }: Api,
): () => Promise<void> {
  const sockets = new WebSocketServer({
    server,
    path: "/graphql",
    maxPayload: QUERY_BYTES,
    verifyClient: ({ req }: { req: IncomingMessage }) => !isForeign(req.headers, keys),
  });
  const roleFor = (parameters: Readonly<Record<string, unknown>> | undefined, request: IncomingMessage): Role | null =>
    roleOf(parameters?.authorization ?? parameters?.Authorization ?? request.headers.authorization, keys);
  const shown = (error: GraphQLError): ReturnType<typeof publicError> => publicError(error.toJSON(), error, log);

  const served = useServer(
    {
      schema,
      onConnect: ({ connectionParams, extra }) => roleFor(connectionParams, extra.request) !== null,
      onSubscribe({ connectionParams, extra }, _id, { query, operationName, variables }) {
        let document;
        try {
          document = parse(query, PARSE_OPTIONS);
        } catch (error) {
          return [error instanceof GraphQLError ? error : new GraphQLError("The query cannot be parsed.")];
        }
        const invalid = validate(schema, document);
        if (invalid.length > 0) return invalid;
        const role = roleFor(connectionParams, extra.request) ?? "reader";
        const refusal = admitOperation(schema, { document, operationName, variables }, role, queryLimits);
        return refusal
          ? [refusal]
          : { schema, document, operationName, variableValues: variables, contextValue: createContext(services) };
      },
      onNext: (_context, _id, _payload, _args, { data, errors }) => ({
        data,
        ...(errors && { errors: errors.map(shown) }),
      }),
    },
    sockets,
  );
  return async () => {
    await served.dispose();
  };
}
