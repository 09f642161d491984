import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, Float, ID, Query, Resolver, Root } from "type-graphql";
import * as listings from "../graph/entities/listings.js";
import { neighboursOfEntity, pairOf, passagesOfPair } from "../graph/entities/nearness.js";
import type { EntityRow } from "../graph/rows.js";
import { MentionConnection } from "../schema/chain.js";
import { PageArgs } from "../schema/connection.js";
import {
  Entity,
  EntityConnection,
  EntityPaperConnection,
  NeighbourConnection,
  PassageConnection,
} from "../schema/entity.js";
import { EntityType, MentionKind, SectionKind } from "../schema/enums.js";
import { checkConfidence, NearnessArgs, nearnessFilter } from "./arguments.js";
import { connection, type Connection } from "./connection.js";
import type { Context } from "./context.js";
import { findPaper } from "./findPaper.js";

const TYPE = { nullable: true, description: "Only entities of this type." };

@ArgsType()
class MentionArgs extends PageArgs {
  @Field(() => ID, { nullable: true, description: "Only in this paper, given by its id, DOI, PMCID or PMID." })
  paperId?: string | null;

  @Field(() => [MentionKind], { nullable: true, description: "Only mentions of these kinds." })
  kinds?: string[] | null;

  @Field(() => [SectionKind], { nullable: true, description: "Only in sections of these kinds." })
  sectionKinds?: string[] | null;

  @Field(() => Float, { nullable: true, description: "Only mentions with at least this `entityConfidence`." })
  minConfidence?: number | null;
}

@Resolver(() => Entity)
export class EntityResolver {
  @Query(() => Entity, { nullable: true, description: "An entity, or null if no paper names it." })
  entity(
    @Ctx() context: Context,
    @Arg("id", () => ID, { description: "Its id." }) id: string,
  ): Promise<EntityRow | null> {
    return context.find("Entity", id);
  }

  @Query(() => EntityConnection, { description: "Entities, with exact matches first and then those in most papers." })
  entities(
    @Ctx() context: Context,
    @Args(() => PageArgs) page: PageArgs,
    @Arg("search", () => String, {
      nullable: true,
      description: "A name, a synonym, the start of one, or an ontology id. It is never syntax.",
    })
    search?: string | null,
    @Arg("type", () => EntityType, TYPE) type?: string | null,
  ): Connection {
    if (!search?.trim()) return connection(context, listings.entities, page, { filter: { type } });
    return connection(context, listings.matchingEntities, page, { filter: { type, ...listings.searchFilter(search) } });
  }

  @FieldResolver(() => [String], { description: "The wordings that papers name it by, most widely used first." })
  synonyms(@Root() entity: EntityRow, @Ctx() context: Context): Promise<string[]> {
    return context.all(listings.aliasesOfEntity, entity.id, { kind: "NAME" });
  }

  @FieldResolver(() => [String], { description: "Its ids in ontologies and gene nomenclatures." })
  ontologyIds(@Root() entity: EntityRow, @Ctx() context: Context): Promise<string[]> {
    return context.all(listings.aliasesOfEntity, entity.id, { kind: "ID" });
  }

  @FieldResolver(() => MentionConnection, {
    description: 'All its mentions, "it" included, paper by paper and in reading order.',
  })
  async mentions(
    @Root() entity: EntityRow,
    @Ctx() context: Context,
    @Args(() => MentionArgs) args: MentionArgs,
  ): Promise<Connection> {
    const { kinds, sectionKinds, minConfidence } = args;
    const paperId = args.paperId && ((await findPaper(context, args.paperId))?.id ?? args.paperId);
    const filter = { paperId, kinds, sectionKinds, minConfidence: checkConfidence(minConfidence) };
    return connection(context, listings.mentionsOfEntity, args, { owner: entity.id, filter });
  }

  @FieldResolver(() => EntityPaperConnection, {
    description: "The papers that mention it, most mentions first. The edges have the counts.",
  })
  papers(@Root() entity: EntityRow, @Ctx() context: Context, @Args(() => PageArgs) page: PageArgs): Connection {
    return connection(context, listings.papersOfEntity, page, { owner: entity.id });
  }

  @FieldResolver(() => PassageConnection, {
    description: "Where it comes near another entity: each of its sentences with the other's nearest.",
  })
  passagesWith(
    @Root() entity: EntityRow,
    @Ctx() context: Context,
    @Arg("entityId", () => ID, { description: "The other entity's id." }) other: string,
    @Args(() => NearnessArgs) args: NearnessArgs,
  ): Connection {
    return connection(context, passagesOfPair, args, {
      owner: pairOf(entity.id, other),
      filter: nearnessFilter(args),
    });
  }

  @FieldResolver(() => NeighbourConnection, {
    description: "The entities that occur near it, most strongly associated first.",
  })
  neighbours(
    @Root() entity: EntityRow,
    @Ctx() context: Context,
    @Args(() => NearnessArgs) args: NearnessArgs,
    @Arg("type", () => EntityType, TYPE) type?: string | null,
  ): Connection {
    const nearness = nearnessFilter(args);
    return connection(context, neighboursOfEntity, args, {
      owner: entity.id,
      filter: { ...nearness, type },
      toNode: (row) => ({ ...row, pair: pairOf(entity.id, row.entity.id), nearness }),
    });
  }
}
