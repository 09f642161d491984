import { useLayoutEffect, useRef } from "preact/hooks";
import { EntityView } from "./entity/EntityView.js";
import { PaperView } from "./paper/PaperView.js";
import { currentRoute, type Route } from "./route.js";
import { Header } from "./shell/Header.js";
import { KeyDialog } from "./shell/KeyDialog.js";
import { NotFound } from "./shell/NotFound.js";
import { StartView } from "./start/StartView.js";
import { useStore } from "./store.js";

export function App() {
  const route = useStore(currentRoute);
  const page = "id" in route ? `${route.view} ${route.id}` : route.view;
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [page]);

  return (
    <>
      <Header />
      <main key={page} ref={main} tabIndex={-1}>
        <View route={route} />
      </main>
      <KeyDialog />
    </>
  );
}

function View({ route }: { route: Route }) {
  switch (route.view) {
    case "start":
      return <StartView route={route} />;
    case "paper":
      return <PaperView route={route} />;
    case "entity":
      return <EntityView route={route} />;
    case "unknown":
      return <NotFound title="No such page">The address is incomplete or mistyped.</NotFound>;
  }
}
