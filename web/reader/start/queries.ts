import type { EntityName, EntityType, Operation, Page, PaperTitle } from "../api/types.js";

export interface ListedPaper extends PaperTitle {
  readonly year: number | null;
  readonly abstractOnly: boolean;
  readonly sentenceCount: number;
  readonly entities: { readonly nodes: readonly EntityName[] };
}

export const PAPERS: Operation<{ papers: Page<ListedPaper> }, { search?: string }> = /* GraphQL */ `
  query Papers($search: String, $after: String) {
    papers(search: $search, first: 15, after: $after) {
      totalCount
      items: nodes {
        id
        title
        year
        abstractOnly
        sentenceCount
        entities(first: 4) {
          nodes {
            id
            name
            type
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`;

export interface ListedEntity extends EntityName {
  readonly papers: { readonly totalCount: number };
}

export const ENTITIES: Operation<{ entities: Page<ListedEntity> }, { search?: string; type?: EntityType }> =
  /* GraphQL */ `
    query Entities($search: String, $type: EntityType, $after: String) {
      entities(search: $search, type: $type, first: 15, after: $after) {
        totalCount
        items: nodes {
          id
          name
          type
          papers {
            totalCount
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  `;

export interface Problem {
  readonly code: string;
  readonly message: string;
}

export interface Job {
  readonly id: string;
  readonly label: string;
  readonly status: "QUEUED" | "RUNNING" | "DONE" | "FAILED";
  readonly progress: number;
  readonly error: Problem | null;
  readonly results: readonly { readonly paper: PaperTitle | null; readonly error: Problem | null }[];
}

export interface Jobs {
  readonly running: { readonly nodes: readonly Job[] };
  readonly latest: { readonly nodes: readonly Job[]; readonly totalCount: number };
  readonly queued: { readonly totalCount: number };
  readonly done: { readonly totalCount: number };
}

export const JOBS: Operation<Jobs, { first: number }> = /* GraphQL */ `
  query Jobs($first: Int!) {
    running: jobs(status: RUNNING) {
      nodes {
        ...Progress
      }
    }
    latest: jobs(first: $first) {
      totalCount
      nodes {
        ...Progress
      }
    }
    queued: jobs(status: QUEUED) {
      totalCount
    }
    done: jobs(status: DONE) {
      totalCount
    }
  }

  fragment Progress on Job {
    id
    label
    status
    progress
    error {
      code
      message
    }
    results {
      paper {
        id
        title
      }
      error {
        code
        message
      }
    }
  }
`;

export type PaperInput = { readonly identifier: string } | { readonly base64: string; readonly filename: string };

export interface Outcome {
  readonly outcome: { readonly userErrors: readonly Problem[] };
}

export const INGEST: Operation<Outcome, { input: PaperInput }> = /* GraphQL */ `
  mutation Ingest($input: IngestPaperInput!) {
    outcome: ingestPaper(input: $input) {
      userErrors {
        code
        message
      }
    }
  }
`;

export const CANCEL: Operation<Outcome, { id: string }> = /* GraphQL */ `
  mutation Cancel($id: ID!) {
    outcome: cancelJob(id: $id) {
      userErrors {
        code
        message
      }
    }
  }
`;

export const RETRY: Operation<Outcome, { id: string }> = /* GraphQL */ `
  mutation Retry($id: ID!) {
    outcome: retryJob(id: $id) {
      userErrors {
        code
        message
      }
    }
  }
`;
