import { Args, Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import { mentionsOfSentence } from "../graph/papers/listings.js";
import type { MentionRow, PaperRow, SectionRow, SentenceRow } from "../graph/rows.js";
import { ResolvedText } from "../schema/analysis.js";
import { Mention } from "../schema/chain.js";
import { Paper, Section, Sentence } from "../schema/paper.js";
import { resolvedText } from "./analysis.js";
import { ResolveArgs } from "./arguments.js";
import type { Context } from "./context.js";

@Resolver(() => Sentence)
export class SentenceResolver {
  @FieldResolver(() => Paper, { description: "The paper that it is in." })
  paper(@Root() sentence: SentenceRow, @Ctx() context: Context): Promise<PaperRow | null> {
    return context.find("Paper", sentence.paperId);
  }

  @FieldResolver(() => Section, { description: "The innermost section that it is in." })
  section(@Root() sentence: SentenceRow, @Ctx() context: Context): Promise<SectionRow | null> {
    return context.find("Section", sentence.sectionId);
  }

  @FieldResolver(() => [Mention], { description: "Its mentions, in reading order." })
  mentions(@Root() sentence: SentenceRow, @Ctx() context: Context): Promise<MentionRow[]> {
    return context.all(mentionsOfSentence, sentence.id);
  }

  @FieldResolver(() => ResolvedText, { description: "Its text with names in place of pronouns and vague phrases." })
  async resolvedText(
    @Root() sentence: SentenceRow,
    @Ctx() context: Context,
    @Args(() => ResolveArgs) args: ResolveArgs,
  ): Promise<ResolvedText> {
    return resolvedText(sentence.text, sentence.start, await this.mentions(sentence, context), args);
  }
}
