/** A GraphQL document. The types say what it takes and gives, and exist only for the compiler. */
export type Operation<Data, Variables extends object> = string & { readonly types?: (variables: Variables) => Data };

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly totalCount?: number;
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

export const ENTITY_TYPES = [
  "GENE",
  "CHEMICAL",
  "CELL_TYPE",
  "ANATOMY",
  "ORGANISM",
  "DISEASE",
  "CELL_COMPONENT",
  "PROCESS",
] as const;
export type EntityType = (typeof ENTITY_TYPES)[number];

export type MentionKind = "NAME" | "PHRASE" | "PRONOUN";

export interface EntityName {
  readonly id: string;
  readonly name: string;
  readonly type: EntityType;
}

export interface PaperTitle {
  readonly id: string;
  readonly title: string;
}
