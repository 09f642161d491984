import { ArgsType, Field, Int, ObjectType, type ClassType } from "type-graphql";

export const DEFAULT_PAGE = 50;
export const MAX_PAGE = 500;

@ArgsType()
export class PageArgs {
  @Field(() => Int, {
    nullable: true,
    description: `How many items to give, up to ${MAX_PAGE}. The default is ${DEFAULT_PAGE}.`,
  })
  first?: number | null;

  @Field(() => String, { nullable: true, description: "The cursor of the item to start after." })
  after?: string | null;
}

@ObjectType("PageInfo", { description: "Where a page stands in its list." })
export class PageInfo {
  @Field(() => Boolean, { description: "Whether items follow this page." })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: "Whether this page was asked for after a cursor." })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: "The cursor of its first item." })
  startCursor!: string | null;

  @Field(() => String, {
    nullable: true,
    description: "The cursor of its last item. Pass it as `after` for the next page.",
  })
  endCursor!: string | null;
}

/** Makes the Relay types for a list of `Node`. Its edges also have the fields of `EdgeBase`. */
export function connectionType(name: string, Node: ClassType, EdgeBase: ClassType = Object): ClassType {
  @ObjectType(`${name}Edge`, { description: "An item with its place in a list." })
  class Edge extends EdgeBase {
    @Field(() => Node, { description: "The item." })
    node!: unknown;

    @Field(() => String, { description: "Its place, for `after`." })
    cursor!: string;
  }

  @ObjectType(`${name}Connection`, { description: "One page of a list." })
  class Connection {
    @Field(() => [Node], { description: "The items of this page." })
    nodes!: unknown[];

    @Field(() => [Edge], { description: "The same items, with their cursors." })
    edges!: Edge[];

    @Field(() => PageInfo, { description: "How to go on." })
    pageInfo!: PageInfo;

    @Field(() => Int, { description: "The length of the whole list." })
    totalCount!: number;
  }
  return Connection;
}
