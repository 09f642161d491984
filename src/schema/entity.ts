import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { connectionType } from "./connection.js";
import { EntityType } from "./enums.js";
import { Paper } from "./paper.js";

@ObjectType("Entity", { description: "A thing that papers name, shared between them." })
export class Entity {
  @Field(() => ID, {
    description:
      "An ontology id where one is known, else its type and normalised name. Loading a dictionary can change it.",
  })
  id!: string;

  @Field(() => String, { description: "Its name in a loaded dictionary, or else the wording that most papers prefer." })
  name!: string;

  @Field(() => EntityType, { description: "The kind of thing that it is." })
  type!: string;
}

@ObjectType("MentionCounts", { description: "How often a paper mentions an entity." })
export class MentionCounts {
  @Field(() => Int, { description: "How many mentions in the paper name the entity." })
  namedCount!: number;

  @Field(() => Int, { description: "How many more coreference finds." })
  anaphoricCount!: number;
}

@ObjectType("Passage", {
  description: "Consecutive sentences that have one entity in the first and another in the last.",
})
export class Passage {
  @Field(() => Boolean, {
    description: "Whether a search by names alone, at the same distance, would miss all of these sentences.",
  })
  onlyByCoreference!: boolean;
}

@ObjectType("Neighbour", { description: "An entity that occurs near another." })
export class Neighbour {
  @Field(() => Entity, { description: "The entity nearby." })
  entity!: Entity;

  @Field(() => Float, { description: "Dice's coefficient of their sentences: 1 if each occurs only near the other." })
  score!: number;

  @Field(() => Int, { description: "How many sentences about the first entity have this one near." })
  sentenceCount!: number;

  @Field(() => Int, { description: "In how many papers that happens." })
  paperCount!: number;
}

export const EntityConnection = connectionType("Entity", Entity);
export const EntityPaperConnection = connectionType("EntityPaper", Paper, MentionCounts);
export const PaperEntityConnection = connectionType("PaperEntity", Entity, MentionCounts);
export const PassageConnection = connectionType("Passage", Passage);
export const NeighbourConnection = connectionType("Neighbour", Neighbour);
