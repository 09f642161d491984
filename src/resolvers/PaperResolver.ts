import { Arg, Args, Ctx, FieldResolver, ID, Int, Query, Resolver, Root } from "type-graphql";
import { exportPaper, type ExportFormat as Format } from "../export/exportPaper.js";
import { entitiesOfPaper } from "../graph/entities/listings.js";
import * as listings from "../graph/papers/listings.js";
import { readPaper, spansOf } from "../graph/papers/readPaper.js";
import type { ChainRow, MentionRow, PaperRow, SectionRow, SentenceRow } from "../graph/rows.js";
import { sumBy } from "../paper/collections.js";
import { matchIdentifier } from "../paper/identifier.js";
import { DistanceBin, ResolvedText, SectionCount } from "../schema/analysis.js";
import { Chain, ChainConnection, Mention, MentionConnection } from "../schema/chain.js";
import { PageArgs } from "../schema/connection.js";
import { PaperEntityConnection } from "../schema/entity.js";
import { EntityType, ExportFormat } from "../schema/enums.js";
import { Paper, PaperConnection, Section, Sentence } from "../schema/paper.js";
import { distanceHistogram, resolvedText, sectionSpread, type SectionCountRow } from "./analysis.js";
import { ResolveArgs } from "./arguments.js";
import { connection, type Connection } from "./connection.js";
import type { Context } from "./context.js";
import { findPaper } from "./findPaper.js";

const OFFSET = { description: "A position in the paper's text, in UTF-16 code units." };

@Resolver(() => Paper)
export class PaperResolver {
  @Query(() => Paper, { nullable: true, description: "A paper, or null if there is none." })
  paper(
    @Ctx() context: Context,
    @Arg("id", () => ID, { description: "Its id, DOI, PMCID or PMID." }) id: string,
  ): Promise<PaperRow | null> {
    return findPaper(context, id);
  }

  @Query(() => PaperConnection, { description: "The papers, in the order of their ids." })
  papers(
    @Ctx() context: Context,
    @Args(() => PageArgs) page: PageArgs,
    @Arg("search", () => String, { nullable: true, description: "A part of the title, or a DOI, PMCID or PMID." })
    search?: string | null,
  ): Connection {
    return connection(context, listings.papers, page, {
      filter: { search: search?.trim(), identifier: matchIdentifier(search ?? "")?.value },
    });
  }

  @FieldResolver(() => String, {
    description: "The one text that every span refers to. A line is a paragraph or a heading.",
  })
  async text(@Root() paper: PaperRow, @Ctx() context: Context): Promise<string | undefined> {
    const [text] = await context.all(listings.textOfPaper, paper.id);
    context.spend(paper.sentenceCount);
    return text;
  }

  @FieldResolver(() => [Section], { description: "All its sections, subsections and captions, in reading order." })
  sections(@Root() paper: PaperRow, @Ctx() context: Context): Promise<SectionRow[]> {
    return context.all(listings.sectionsOfPaper, paper.id);
  }

  @FieldResolver(() => [Sentence], { description: "Its sentences, in reading order." })
  sentences(
    @Root() paper: PaperRow,
    @Ctx() context: Context,
    @Arg("from", () => Int, { nullable: true, description: "The index of the first one wanted." }) from?: number | null,
    @Arg("to", () => Int, { nullable: true, description: "The index after the last one wanted." }) to?: number | null,
  ): Promise<SentenceRow[]> {
    return context.all(listings.sentencesOfPaper, paper.id, { from, to });
  }

  @FieldResolver(() => ChainConnection, { description: "Its chains, those with most mentions first." })
  chains(
    @Root() paper: PaperRow,
    @Ctx() context: Context,
    @Args(() => PageArgs) page: PageArgs,
    @Arg("minSize", () => Int, { nullable: true, description: "The fewest mentions. 2 leaves out the lone names." })
    minSize?: number | null,
  ): Connection {
    return connection(context, listings.chainsOfPaper, page, { owner: paper.id, filter: { minSize } });
  }

  @FieldResolver(() => MentionConnection, { description: "The mentions of all its chains, in reading order." })
  mentions(@Root() paper: PaperRow, @Ctx() context: Context, @Args(() => PageArgs) page: PageArgs): Connection {
    return connection(context, listings.mentionsOfPaper, page, { owner: paper.id });
  }

  @FieldResolver(() => [Mention], { description: "The mentions that cover an offset, innermost first." })
  async mentionsAt(
    @Root() paper: PaperRow,
    @Ctx() context: Context,
    @Arg("offset", () => Int, OFFSET) offset: number,
  ): Promise<MentionRow[]> {
    const lengthOf = (mention: MentionRow): number => sumBy(spansOf(mention), ([start, end]) => end - start);
    const mentions = await context.all(listings.mentionsAtOffset, paper.id, { offset });
    return mentions.sort((a, b) => lengthOf(a) - lengthOf(b) || a.chainId.localeCompare(b.chainId));
  }

  @FieldResolver(() => Chain, { nullable: true, description: "The chain of the innermost mention at an offset." })
  async chainAt(
    @Root() paper: PaperRow,
    @Ctx() context: Context,
    @Arg("offset", () => Int, OFFSET) offset: number,
  ): Promise<ChainRow | null> {
    const [innermost] = await this.mentionsAt(paper, context, offset);
    return context.find("Chain", innermost?.chainId ?? null);
  }

  @FieldResolver(() => PaperEntityConnection, { description: "The entities that it names, most mentioned first." })
  entities(
    @Root() paper: PaperRow,
    @Ctx() context: Context,
    @Args(() => PageArgs) page: PageArgs,
    @Arg("type", () => EntityType, { nullable: true, description: "Only entities of this type." }) type?: string | null,
  ): Connection {
    return connection(context, entitiesOfPaper, page, { owner: paper.id, filter: { type } });
  }

  @FieldResolver(() => [SectionCount], { description: "How its mentions spread over its sections." })
  async sectionSpread(@Root() paper: PaperRow, @Ctx() context: Context): Promise<SectionCountRow[]> {
    return sectionSpread(context, await context.all(listings.sectionTalliesOfPaper, paper.id));
  }

  @FieldResolver(() => [DistanceBin], { description: "How far its mentions are from their antecedents." })
  async distanceHistogram(@Root() paper: PaperRow, @Ctx() context: Context): Promise<DistanceBin[]> {
    return distanceHistogram(await context.all(listings.distanceTalliesOfPaper, paper.id));
  }

  @FieldResolver(() => ResolvedText, { description: "Its text with names in place of pronouns and vague phrases." })
  async resolvedText(
    @Root() paper: PaperRow,
    @Ctx() context: Context,
    @Args(() => ResolveArgs) args: ResolveArgs,
  ): Promise<ResolvedText> {
    const [text = "", mentions] = await Promise.all([
      this.text(paper, context),
      context.all(listings.replaceablesOfPaper, paper.id),
    ]);
    return resolvedText(text, 0, mentions, args);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: "The paper with its chains and names, as the content of a file.",
  })
  async export(
    @Root() paper: PaperRow,
    @Ctx() context: Context,
    @Arg("format", () => ExportFormat, { description: "The file's format." }) format: Format,
  ): Promise<string | null> {
    context.spend(10 * paper.sentenceCount); // about its mentions, charged before they are read
    const whole = await readPaper(context.database.read, paper.id);
    return whole && exportPaper(format, whole.paper, whole.annotations);
  }
}
