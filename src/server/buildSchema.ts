import "reflect-metadata";
import type { GraphQLSchema } from "graphql";
import { buildSchemaSync, type PubSub } from "type-graphql";
import { ChainResolver } from "../resolvers/ChainResolver.js";
import { EntityResolver } from "../resolvers/EntityResolver.js";
import { JobResolver, JobResultResolver } from "../resolvers/JobResolvers.js";
import { MentionResolver } from "../resolvers/MentionResolver.js";
import { MutationResolver } from "../resolvers/MutationResolver.js";
import { NeighbourResolver, PassageResolver } from "../resolvers/NearnessResolvers.js";
import { PaperResolver } from "../resolvers/PaperResolver.js";
import { SectionResolver } from "../resolvers/SectionResolver.js";
import { SentenceResolver } from "../resolvers/SentenceResolver.js";
import { ServiceResolver } from "../resolvers/ServiceResolver.js";

export function buildSchema(): GraphQLSchema {
  const schema = buildSchemaSync({
    resolvers: [
      PaperResolver,
      SectionResolver,
      SentenceResolver,
      ChainResolver,
      MentionResolver,
      EntityResolver,
      PassageResolver,
      NeighbourResolver,
      JobResolver,
      JobResultResolver,
      MutationResolver,
      ServiceResolver,
    ],
    // type-graphql insists on one, though our subscription has a source of its own.
    pubSub: {} as PubSub,
  });
  const roots = [
    [schema.getQueryType(), "Reads papers, chains, entities and jobs."],
    [schema.getMutationType(), "Adds and removes papers, and manages their jobs."],
    [schema.getSubscriptionType(), "Follows jobs over a WebSocket, with the graphql-ws protocol."],
  ] as const;
  for (const [type, description] of roots) if (type) type.description = description;
  return schema;
}
