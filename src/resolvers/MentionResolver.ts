import { Arg, Ctx, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import { pathToName } from "../graph/papers/listings.js";
import { spansOf } from "../graph/papers/readPaper.js";
import type { ChainRow, MentionRow, PaperRow, SectionRow, SentenceRow } from "../graph/rows.js";
import { Chain, Mention } from "../schema/chain.js";
import { Paper, Section, Sentence, Span } from "../schema/paper.js";
import { toSpan } from "./analysis.js";
import type { Context } from "./context.js";

@Resolver(() => Mention)
export class MentionResolver {
  @Query(() => Mention, { nullable: true, description: "A mention, or null if there is none." })
  mention(
    @Ctx() context: Context,
    @Arg("id", () => ID, { description: "Its id." }) id: string,
  ): Promise<MentionRow | null> {
    return context.find("Mention", id);
  }

  @FieldResolver(() => [Span], {
    description: "Its place in the paper's text: one span, or several if it is discontinuous.",
  })
  spans(@Root() mention: MentionRow): Span[] {
    return spansOf(mention).map(toSpan);
  }

  @FieldResolver(() => Sentence, { description: "The sentence that it is in." })
  sentence(@Root() mention: MentionRow, @Ctx() context: Context): Promise<SentenceRow | null> {
    return context.find("Sentence", mention.sentenceId);
  }

  @FieldResolver(() => Section, { description: "The innermost section that it is in." })
  async section(@Root() mention: MentionRow, @Ctx() context: Context): Promise<SectionRow | null> {
    return context.find("Section", (await this.sentence(mention, context))?.sectionId ?? null);
  }

  @FieldResolver(() => Paper, { description: "The paper that it is in." })
  paper(@Root() mention: MentionRow, @Ctx() context: Context): Promise<PaperRow | null> {
    return context.find("Paper", mention.paperId);
  }

  @FieldResolver(() => Chain, { description: "The chain that it belongs to." })
  chain(@Root() mention: MentionRow, @Ctx() context: Context): Promise<ChainRow | null> {
    return context.find("Chain", mention.chainId);
  }

  @FieldResolver(() => Mention, {
    nullable: true,
    description: "The earlier mention that it was linked to. Null for the first of a chain.",
  })
  antecedent(@Root() mention: MentionRow, @Ctx() context: Context): Promise<MentionRow | null> {
    return context.find("Mention", mention.antecedentId);
  }

  @FieldResolver(() => [Mention], {
    description: "Its antecedent, and so on back to a name or to the chain's first mention. Empty for a name.",
  })
  async pathToName(@Root() mention: MentionRow, @Ctx() context: Context): Promise<MentionRow[]> {
    return (await context.all(pathToName, mention.id)).reverse();
  }
}
