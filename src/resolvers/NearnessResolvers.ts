import { Args, Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import { passagesOfPair, type PassageRow } from "../graph/entities/nearness.js";
import { sentenceId } from "../graph/papers/toRows.js";
import type { PaperRow, SentenceRow } from "../graph/rows.js";
import { PageArgs } from "../schema/connection.js";
import { Neighbour, Passage, PassageConnection } from "../schema/entity.js";
import { Paper, Sentence } from "../schema/paper.js";
import { connection, type Connection } from "./connection.js";
import type { Context } from "./context.js";

@Resolver(() => Passage)
export class PassageResolver {
  @FieldResolver(() => Paper, { description: "The paper that it is in." })
  paper(@Root() passage: PassageRow, @Ctx() context: Context): Promise<PaperRow | null> {
    return context.find("Paper", passage.paperId);
  }

  @FieldResolver(() => [Sentence], { description: "Its sentences, in order." })
  sentences(@Root() { prefix, from, to }: PassageRow, @Ctx() context: Context): Promise<(SentenceRow | null)[]> {
    return Promise.all(
      Array.from({ length: to - from + 1 }, (_, step) => context.find("Sentence", sentenceId(prefix, from + step))),
    );
  }
}

@Resolver(() => Neighbour)
export class NeighbourResolver {
  @FieldResolver(() => PassageConnection, { description: "The passages in which the two come near." })
  evidence(
    @Root() neighbour: { pair: string; nearness: object },
    @Ctx() context: Context,
    @Args(() => PageArgs) page: PageArgs,
  ): Connection {
    return connection(context, passagesOfPair, page, { owner: neighbour.pair, filter: neighbour.nearness });
  }
}
