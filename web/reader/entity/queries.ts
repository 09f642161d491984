import type { EntityName, MentionKind, Operation, Page, PaperTitle, Span } from "../api/types.js";

export interface Entity extends EntityName {
  readonly synonyms: readonly string[];
  readonly ontologyIds: readonly string[];
  readonly papers: { readonly totalCount: number };
  readonly named: { readonly totalCount: number };
  readonly unnamed: { readonly totalCount: number };
}

export const ENTITY: Operation<{ entity: Entity | null }, { id: string }> = /* GraphQL */ `
  query Entity($id: ID!) {
    entity(id: $id) {
      id
      name
      type
      synonyms
      ontologyIds
      papers {
        totalCount
      }
      named: mentions(kinds: [NAME]) {
        totalCount
      }
      unnamed: mentions(kinds: [PHRASE, PRONOUN]) {
        totalCount
      }
    }
  }
`;

export interface Discussion {
  readonly namedCount: number;
  readonly anaphoricCount: number;
  readonly paper: PaperTitle;
}

export const ENTITY_PAPERS: Operation<{ entity: { papers: Page<Discussion> } | null }, { id: string }> = /* GraphQL */ `
  query EntityPapers($id: ID!, $after: String) {
    entity(id: $id) {
      papers(first: 20, after: $after) {
        items: edges {
          namedCount
          anaphoricCount
          paper: node {
            id
            title
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`;

export interface SentenceMention {
  readonly id: string;
  readonly kind: MentionKind;
  readonly spans: readonly Span[];
  readonly entityConfidence: number | null;
  readonly chain: { readonly entity: { readonly id: string } | null };
}

export interface Sentence extends Span {
  readonly id: string;
  readonly text: string;
  readonly section: { readonly kind: string; readonly title: string | null };
  readonly mentions: readonly SentenceMention[];
}

/** Each sentence comes with all its mentions, since a page or `kinds` may leave out the one that names the entity. */
export const ENTITY_SENTENCES: Operation<
  { entity: { mentions: Page<{ sentence: Sentence }> } | null },
  { id: string; paperId: string; first: number; kinds?: MentionKind[] }
> = /* GraphQL */ `
  query EntitySentences($id: ID!, $paperId: ID!, $kinds: [MentionKind!], $first: Int!, $after: String) {
    entity(id: $id) {
      mentions(paperId: $paperId, kinds: $kinds, first: $first, after: $after) {
        items: nodes {
          sentence {
            id
            text
            start
            end
            section {
              kind
              title
            }
            mentions {
              id
              kind
              entityConfidence
              spans {
                start
                end
              }
              chain {
                entity {
                  id
                }
              }
            }
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`;

export interface Neighbour {
  readonly entity: EntityName;
  readonly score: number;
  readonly sentenceCount: number;
}

export const NEIGHBOURS: Operation<{ entity: { neighbours: Page<Neighbour> } | null }, { id: string }> = /* GraphQL */ `
  query Neighbours($id: ID!, $after: String) {
    entity(id: $id) {
      neighbours(within: 1, first: 12, after: $after) {
        items: nodes {
          score
          sentenceCount
          entity {
            id
            name
            type
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`;
