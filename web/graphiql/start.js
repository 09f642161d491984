/* global GraphiQL, graphqlWs, React, ReactDOM */
const examples = await (await fetch("/graphiql/examples.json")).json();

// The reader links here with a query and its variables in the fragment. They open in a tab, and wait to be run.
const fragment = new URLSearchParams(location.hash.slice(1));
const linked = fragment.has("query") ? { query: fragment.get("query"), variables: fragment.get("variables") } : null;
const defaultTabs = linked ? [linked, ...examples] : examples;

// A key typed into the Headers pane also goes to the WebSocket.
let headers = {};
const wsClient = graphqlWs.createClient({
  url: `${location.origin.replace("http", "ws")}/graphql`,
  connectionParams: () => headers,
});
const send = GraphiQL.createFetcher({ url: "/graphql", wsClient, enableIncrementalDelivery: false });
const fetcher = (operation, options) => {
  headers = options?.headers ?? {};
  return send(operation, options);
};

ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, { fetcher, defaultTabs, ...linked }),
);
