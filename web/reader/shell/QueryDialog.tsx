import { shownQueries, type ShownQuery } from "../api/useShownQuery.js";
import { Dialog } from "./Dialog.js";

export function QueryDialog({ onClose }: { onClose: () => void }) {
  const queries = shownQueries();
  return (
    <Dialog title="The GraphQL behind this view" onClose={onClose}>
      {queries.length === 0 && <p class="note">This view makes no query.</p>}
      {queries.map((shown, index) => (
        <Query key={shown.query} {...shown} open={index === 0} />
      ))}
    </Dialog>
  );
}

function Query({ query, variables, open }: ShownQuery & { open: boolean }) {
  // The source is indented as it stands in the code.
  const source = query.replace(/^ {2}/gm, "").trim();
  const values = JSON.stringify(variables, null, 2);
  return (
    <details class="query" open={open}>
      <summary>{/\w+ (\w+)/.exec(source)?.[1]}</summary>
      <a href={`/graphql#${new URLSearchParams({ query: source, variables: values }).toString()}`} target="_blank">
        Open in GraphiQL
      </a>
      <pre tabIndex={0}>{values === "{}" ? source : `${source}\n\n${values}`}</pre>
    </details>
  );
}
