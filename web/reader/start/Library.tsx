import { useEffect, useState } from "preact/hooks";
import { ENTITY_TYPES } from "../api/types.js";
import { usePages } from "../api/usePages.js";
import { amendRoute, type StartRoute } from "../route.js";
import { EntityList } from "./EntityList.js";
import { PaperList } from "./PaperList.js";
import { ENTITIES, PAPERS } from "./queries.js";

const TYPING_PAUSE_MS = 200;

/** The papers and entities in the graph. The lists load again when `revision` changes. */
export function Library({ route, revision }: { route: StartRoute; revision: unknown }) {
  const search = useSettled(route.search?.trim() ?? "") || undefined;
  const type = ENTITY_TYPES.find((one) => one === route.type);
  const papers = usePages(PAPERS, { search }, (data) => data.papers, revision);
  const entities = usePages(ENTITIES, { search, type }, (data) => data.entities, revision);

  // Until the papers for a cleared search arrive, an empty list is still that of the search.
  const [isEmpty, setIsEmpty] = useState(false);
  useEffect(() => {
    setIsEmpty(!search && papers.data?.totalCount === 0);
  }, [papers.data]);
  if (isEmpty) return <FirstSteps />;

  return (
    <div class="library">
      <input
        type="search"
        aria-label="Search papers and entities"
        placeholder="Search by title, name or id"
        value={route.search ?? ""}
        onInput={(event) => {
          amendRoute({ ...route, search: event.currentTarget.value });
        }}
      />
      <PaperList papers={papers} />
      <EntityList
        entities={entities}
        type={type}
        onType={(chosen) => {
          amendRoute({ ...route, type: chosen });
        }}
      />
    </div>
  );
}

function FirstSteps() {
  return (
    <section class="first-steps">
      <h2>No papers yet</h2>
      <ol>
        <li>
          <strong>Add a paper.</strong> Drop a file above, such as one from the <code>examples</code> folder, or paste
          an id such as <code>PMC2231364</code>.
        </li>
        <li>
          <strong>Open it and choose a chain.</strong> Every mention of that thing lights up, through the whole text.
        </li>
        <li>
          <strong>Follow the chain to its entity,</strong> to see what your other papers say about it.
        </li>
      </ol>
    </section>
  );
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => {
      setSettled(text);
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [text]);
  return settled;
}
