import {
  getNullableType,
  getOperationAST,
  GraphQLError,
  isListType,
  Kind,
  OperationTypeNode,
  type DocumentNode,
  type GraphQLSchema,
  type SelectionSetNode,
} from "graphql";
import { getComplexity, type ComplexityEstimator } from "graphql-query-complexity";
import { DEFAULT_PAGE, MAX_PAGE } from "../schema/connection.js";
import type { Role } from "./access.js";

export interface QueryLimits {
  readonly depth: number;
  readonly cost: number;
}

export interface Operation {
  readonly document: DocumentNode;
  readonly operationName?: string | null | undefined;
  readonly variables?: Record<string, unknown> | null | undefined;
}

/** Validation is quadratic in the size of a query, so the parser bounds that first. */
export const PARSE_OPTIONS = { maxTokens: 4000 };

/** How long these lists usually are. The budget of rows stops a query on which the guess was too low. */
const USUAL_LENGTHS: Record<string, number | undefined> = {
  "Paper.sections": 30,
  "Paper.sentences": 300,
  "Section.sentences": 10,
  "Chain.mentions": 10,
};

const estimate: ComplexityEstimator = ({ type, field, args, childComplexity }) => {
  const usual = USUAL_LENGTHS[`${type.name}.${field.name}`];
  const isPaged = field.args.some((arg) => arg.name === "first");
  const isPlainList = isListType(getNullableType(field.type)) && !type.name.endsWith("Connection");
  const page = Math.max(1, Math.min(MAX_PAGE, Number(args.first ?? DEFAULT_PAGE)));
  return 1 + childComplexity * (isPaged ? Math.min(page, usual ?? page) : isPlainList ? (usual ?? 3) : 1);
};

function refusal(code: string, status: number, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code, http: { status } } });
}

/** Why a valid operation may not run, over HTTP and WebSocket alike, or null if it may. */
export function admitOperation(
  schema: GraphQLSchema,
  { document, operationName, variables }: Operation,
  role: Role,
  limits: QueryLimits,
): GraphQLError | null {
  const operation = getOperationAST(document, operationName);
  if (!operation) return null; // execution reports it
  if (operation.operation === OperationTypeNode.MUTATION && role !== "writer") {
    return refusal("FORBIDDEN", 403, "This key can only read. A mutation needs a write key.");
  }
  if (depthOf(operation.selectionSet, document, new Map()) > limits.depth) {
    return refusal("QUERY_TOO_DEEP", 400, `The query is nested deeper than the limit of ${limits.depth}.`);
  }
  let cost = Infinity;
  try {
    cost = getComplexity({
      schema,
      query: document,
      operationName: operationName ?? undefined,
      variables: variables ?? {},
      estimators: [estimate],
    });
  } catch (error) {
    // Either the variables do not fit, which execution reports, or the fragments unfold without end.
    if (error instanceof GraphQLError && error.message.startsWith("Variable ")) return null;
  }
  if (cost <= limits.cost) return null;
  return refusal(
    "QUERY_TOO_COSTLY",
    400,
    `The query's cost is over the limit of ${limits.cost}. Ask for smaller pages or fewer levels.`,
  );
}

function depthOf(
  selections: SelectionSetNode | undefined,
  document: DocumentNode,
  known: Map<SelectionSetNode, number>,
): number {
  if (!selections) return 0;
  const depthOfEach = (): number[] =>
    selections.selections.map((selection) => {
      if (selection.kind !== Kind.FRAGMENT_SPREAD)
        return Number(selection.kind === Kind.FIELD) + depthOf(selection.selectionSet, document, known);
      const fragment = document.definitions
        .filter((one) => one.kind === Kind.FRAGMENT_DEFINITION)
        .find((one) => one.name.value === selection.name.value);
      return depthOf(fragment?.selectionSet, document, known);
    });
  const depth = known.get(selections) ?? Math.max(...depthOfEach());
  known.set(selections, depth);
  return depth;
}
