import { Field, Float, Int, ObjectType } from "type-graphql";
import { Section, Span } from "./paper.js";

@ObjectType("SectionCount", { description: "How many mentions one section has." })
export class SectionCount {
  @Field(() => Section, { description: "The section." })
  section!: Section;

  @Field(() => Int, { description: "Its mentions, not counting those of its subsections." })
  count!: number;
}

@ObjectType("DistanceBin", { description: "One bar of a histogram of sentence distances." })
export class DistanceBin {
  @Field(() => Int, { description: "The least distance in it." })
  from!: number;

  @Field(() => Int, { nullable: true, description: "The greatest. Null for the last bar." })
  to!: number | null;

  @Field(() => Int, { description: "How many antecedent links are that long." })
  count!: number;
}

@ObjectType("Substitution", { description: "One mention that was replaced by a name." })
export class Substitution {
  @Field(() => String, { description: "The words that were there." })
  original!: string;

  @Field(() => String, { description: "The words put in their place." })
  replacement!: string;

  @Field(() => Float, { description: "The weakest link between the mention and a name." })
  confidence!: number;

  @Field(() => Span, { description: "The original's place in the paper's text." })
  span!: Span;

  @Field(() => Span, { description: "The replacement's place in the resolved text." })
  resolvedSpan!: Span;
}

@ObjectType("ResolvedText", {
  description: 'Text with names in place of pronouns and of phrases such as "this protein".',
})
export class ResolvedText {
  @Field(() => String, { description: "The text after substitution." })
  text!: string;

  @Field(() => [Substitution], { description: "What was changed, in order." })
  substitutions!: Substitution[];
}
