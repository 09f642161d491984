import { Arg, Args, Ctx, FieldResolver, Float, ID, Query, Resolver, Root } from "type-graphql";
import { distanceTalliesOfChain, mentionsOfChain, sectionTalliesOfChain } from "../graph/papers/listings.js";
import type { ChainRow, EntityRow, PaperRow } from "../graph/rows.js";
import { DistanceBin, SectionCount } from "../schema/analysis.js";
import { Chain, MentionConnection } from "../schema/chain.js";
import { PageArgs } from "../schema/connection.js";
import { Entity } from "../schema/entity.js";
import { Paper } from "../schema/paper.js";
import { distanceHistogram, sectionSpread, type SectionCountRow } from "./analysis.js";
import { checkConfidence } from "./arguments.js";
import { connection, type Connection } from "./connection.js";
import type { Context } from "./context.js";

@Resolver(() => Chain)
export class ChainResolver {
  @Query(() => Chain, { nullable: true, description: "A chain, or null if there is none." })
  chain(
    @Ctx() context: Context,
    @Arg("id", () => ID, { description: "Its id." }) id: string,
  ): Promise<ChainRow | null> {
    return context.find("Chain", id);
  }

  @FieldResolver(() => Paper, { description: "The paper that it is in." })
  paper(@Root() chain: ChainRow, @Ctx() context: Context): Promise<PaperRow | null> {
    return context.find("Paper", chain.paperId);
  }

  @FieldResolver(() => Entity, { nullable: true, description: 'What it names. Null for a chain such as "this study".' })
  entity(@Root() chain: ChainRow, @Ctx() context: Context): Promise<EntityRow | null> {
    return context.find("Entity", chain.entityId);
  }

  @FieldResolver(() => MentionConnection, { description: "Its mentions, in reading order." })
  mentions(
    @Root() chain: ChainRow,
    @Ctx() context: Context,
    @Args(() => PageArgs) page: PageArgs,
    @Arg("minConfidence", () => Float, { nullable: true, description: "Leave out mentions with a lower `confidence`." })
    minConfidence?: number | null,
  ): Connection {
    return connection(context, mentionsOfChain, page, {
      owner: chain.id,
      filter: { minConfidence: checkConfidence(minConfidence) },
    });
  }

  @FieldResolver(() => [SectionCount], { description: "How its mentions spread over the paper's sections." })
  async sectionSpread(@Root() chain: ChainRow, @Ctx() context: Context): Promise<SectionCountRow[]> {
    return sectionSpread(context, await context.all(sectionTalliesOfChain, chain.id));
  }

  @FieldResolver(() => [DistanceBin], { description: "How far its mentions are from their antecedents." })
  async distanceHistogram(@Root() chain: ChainRow, @Ctx() context: Context): Promise<DistanceBin[]> {
    return distanceHistogram(await context.all(distanceTalliesOfChain, chain.id));
  }
}
