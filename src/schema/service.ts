import { Field, ObjectType } from "type-graphql";

@ObjectType("Service", { description: "This server." })
export class Service {
  @Field(() => String, { description: "The version of the model that new papers get." })
  model!: string;

  @Field(() => String, { nullable: true, description: "The address of Neo4j Browser, where it is known." })
  browserUrl!: string | null;
}
