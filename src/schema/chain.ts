import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { connectionType } from "./connection.js";
import { MentionKind } from "./enums.js";

@ObjectType("Chain", {
  description:
    "The mentions in one paper that refer to the same thing. A name that nothing else refers to is a chain of one.",
})
export class Chain {
  @Field(() => ID, { description: "Stays the same while the paper's text and the model do." })
  id!: string;

  @Field(() => String, { description: "The wording that best says what it is about." })
  label!: string;

  @Field(() => Int, { description: "How many mentions it has." })
  size!: number;
}

@ObjectType("Mention", { description: "A name, phrase or pronoun at one place in a paper. Mentions can nest." })
export class Mention {
  @Field(() => ID, { description: "Stays the same while the paper's text and the model do." })
  id!: string;

  @Field(() => String, { description: "Its words. A gap in a discontinuous mention shows as an ellipsis." })
  text!: string;

  @Field(() => MentionKind, { description: "How it refers." })
  kind!: string;

  @Field(() => Int, {
    nullable: true,
    description: "How many sentences back its antecedent is. Null for the first mention of a chain.",
  })
  sentenceDistance!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The model's probability that it belongs in its antecedent's chain. Null for the first mention.",
  })
  confidence!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "1 for a name, else the weakest link on the way to one. Null if its chain names no entity.",
  })
  entityConfidence!: number | null;

  @Field(() => String, {
    nullable: true,
    description: 'For a pronoun or a phrase such as "this protein", the name that could stand in its place.',
  })
  replacement!: string | null;
}

export const ChainConnection = connectionType("Chain", Chain);
export const MentionConnection = connectionType("Mention", Mention);
