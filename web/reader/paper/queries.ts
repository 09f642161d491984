import type { EntityName, MentionKind, Operation, Page, PaperTitle, Span } from "../api/types.js";

export interface Section extends Span {
  readonly title: string | null;
  readonly kind: string;
  readonly parent: { readonly id: string } | null;
}

export interface DistanceBin {
  readonly from: number;
  readonly to: number | null;
  readonly count: number;
}

export interface Substitution {
  readonly replacement: string;
  readonly span: Span;
}

export interface Paper extends PaperTitle {
  readonly doi: string | null;
  readonly pmcid: string | null;
  readonly year: number | null;
  readonly abstractOnly: boolean;
  readonly sentenceCount: number;
  readonly text: string;
  readonly sections: readonly Section[];
  readonly distanceHistogram: readonly DistanceBin[];
  readonly resolvedText: { readonly substitutions: readonly Substitution[] };
}

export const PAPER: Operation<{ paper: Paper | null }, { id: string }> = /* GraphQL */ `
  query Paper($id: ID!) {
    paper(id: $id) {
      id
      title
      doi
      pmcid
      year
      abstractOnly
      sentenceCount
      text
      sections {
        title
        kind
        start
        end
        parent {
          id
        }
      }
      distanceHistogram {
        from
        to
        count
      }
      resolvedText {
        substitutions {
          replacement
          span {
            start
            end
          }
        }
      }
    }
  }
`;

export interface ChainNode {
  readonly id: string;
  readonly label: string;
  readonly entity: EntityName | null;
}

export const CHAINS: Operation<{ paper: { chains: Page<ChainNode> } | null }, { id: string }> = /* GraphQL */ `
  query Chains($id: ID!, $after: String) {
    paper(id: $id) {
      chains(first: 500, after: $after) {
        items: nodes {
          id
          label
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

export interface MentionNode {
  readonly id: string;
  readonly text: string;
  readonly kind: MentionKind;
  readonly spans: readonly [Span, ...Span[]];
  readonly sentenceDistance: number | null;
  readonly confidence: number | null;
  readonly chain: { readonly id: string };
  readonly antecedent: { readonly id: string } | null;
}

export const MENTIONS: Operation<{ paper: { mentions: Page<MentionNode> } | null }, { id: string }> = /* GraphQL */ `
  query Mentions($id: ID!, $after: String) {
    paper(id: $id) {
      mentions(first: 500, after: $after) {
        items: nodes {
          id
          text
          kind
          spans {
            start
            end
          }
          sentenceDistance
          confidence
          chain {
            id
          }
          antecedent {
            id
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
