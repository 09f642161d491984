import { Args, Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import { replaceablesOfPaper, sentencesOfSection, textOfPaper } from "../graph/papers/listings.js";
import type { PaperRow, SectionRow, SentenceRow } from "../graph/rows.js";
import { ResolvedText } from "../schema/analysis.js";
import { Paper, Section, Sentence } from "../schema/paper.js";
import { resolvedText } from "./analysis.js";
import { ResolveArgs } from "./arguments.js";
import type { Context } from "./context.js";

@Resolver(() => Section)
export class SectionResolver {
  @FieldResolver(() => Paper, { description: "The paper that it is in." })
  paper(@Root() section: SectionRow, @Ctx() context: Context): Promise<PaperRow | null> {
    return context.find("Paper", section.paperId);
  }

  @FieldResolver(() => Section, { nullable: true, description: "The section that holds it." })
  parent(@Root() section: SectionRow, @Ctx() context: Context): Promise<SectionRow | null> {
    return context.find("Section", section.parentId);
  }

  @FieldResolver(() => [String], { description: "The titles from its outermost section down to its own." })
  async path(@Root() section: SectionRow, @Ctx() context: Context): Promise<string[]> {
    const parent = await this.parent(section, context);
    return [...(parent ? await this.path(parent, context) : []), ...(section.title === null ? [] : [section.title])];
  }

  @FieldResolver(() => String, { description: "Its text, with its heading and its subsections." })
  async text(@Root() section: SectionRow, @Ctx() context: Context): Promise<string> {
    const [text = ""] = await context.all(textOfPaper, section.paperId);
    context.spend((section.end - section.start) / 150); // about its sentences
    return text.slice(section.start, section.end);
  }

  @FieldResolver(() => [Sentence], { description: "Its own sentences, without those of its subsections." })
  sentences(@Root() section: SectionRow, @Ctx() context: Context): Promise<SentenceRow[]> {
    return context.all(sentencesOfSection, section.id);
  }

  @FieldResolver(() => ResolvedText, { description: "Its text with names in place of pronouns and vague phrases." })
  async resolvedText(
    @Root() section: SectionRow,
    @Ctx() context: Context,
    @Args(() => ResolveArgs) args: ResolveArgs,
  ): Promise<ResolvedText> {
    const [text, mentions] = await Promise.all([
      this.text(section, context),
      context.all(replaceablesOfPaper, section.paperId),
    ]);
    return resolvedText(text, section.start, mentions, args);
  }
}
