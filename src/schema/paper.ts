import { Field, ID, Int, ObjectType } from "type-graphql";
import { connectionType } from "./connection.js";
import { SectionKind } from "./enums.js";

@ObjectType("Span", {
  description: "A half-open range of UTF-16 code units, so that `text.slice(start, end)` in JavaScript is the span.",
})
export class Span {
  @Field(() => Int, { description: "The first code unit." })
  start!: number;

  @Field(() => Int, { description: "The code unit after the last." })
  end!: number;
}

@ObjectType("Paper", { description: "A paper with its sentences and coreference chains." })
export class Paper {
  @Field(() => ID, {
    description: "`doi:…`, `pmcid:…` or `pmid:…`, else a hash of its text. Ingesting it again keeps the id.",
  })
  id!: string;

  @Field(() => String, { description: "Its title, or else its file name or opening words." })
  title!: string;

  @Field(() => String, { nullable: true, description: "Its DOI, in lower case." })
  doi!: string | null;

  @Field(() => String, { nullable: true, description: "Its PubMed id." })
  pmid!: string | null;

  @Field(() => String, { nullable: true, description: "Its PubMed Central id, with the PMC prefix." })
  pmcid!: string | null;

  @Field(() => Int, { nullable: true, description: "The year of publication." })
  year!: number | null;

  @Field(() => String, {
    nullable: true,
    description: "The address of its licence, or else the licence's name or wording.",
  })
  licence!: string | null;

  @Field(() => Boolean, { description: "Whether the source had no more than a title and an abstract." })
  abstractOnly!: boolean;

  @Field(() => String, { description: "The version of the model that made its chains." })
  model!: string;

  @Field(() => String, { description: "When it was last written, in ISO 8601." })
  ingestedAt!: string;

  @Field(() => Int, { description: "How many sentences it has." })
  sentenceCount!: number;
}

@ObjectType("Section", { description: "A section, subsection or caption." })
export class Section {
  @Field(() => ID, { description: "Stays the same while the paper's text and the model do." })
  id!: string;

  @Field(() => String, { nullable: true, description: "Its heading, or a caption's label." })
  title!: string | null;

  @Field(() => SectionKind, { description: "The part that it plays." })
  kind!: string;

  @Field(() => Int, { description: "Where it starts in the paper's text, in UTF-16 code units." })
  start!: number;

  @Field(() => Int, { description: "Where it ends, exclusive." })
  end!: number;
}

@ObjectType("Sentence", { description: "A sentence or a heading." })
export class Sentence {
  @Field(() => ID, { description: "Stays the same while the paper's text and the model do." })
  id!: string;

  @Field(() => Int, { description: "Its place in the paper, from 0." })
  index!: number;

  @Field(() => String, { description: "Its words." })
  text!: string;

  @Field(() => Int, { description: "Where it starts in the paper's text, in UTF-16 code units." })
  start!: number;

  @Field(() => Int, { description: "Where it ends, exclusive." })
  end!: number;
}

export const PaperConnection = connectionType("Paper", Paper);
