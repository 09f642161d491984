/* global GraphiQL, graphqlWs, React, ReactDOM */
const defaultTabs = await (await fetch("/graphiql/examples.json")).json();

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
  React.createElement(GraphiQL, { fetcher, defaultTabs }),
);
