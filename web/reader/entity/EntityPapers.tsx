import { useState } from "preact/hooks";
import { usePages } from "../api/usePages.js";
import { number } from "../format.js";
import { amendRoute, hrefOf, type EntityRoute } from "../route.js";
import { Bar } from "../shell/Bar.js";
import { Status } from "../shell/Status.js";
import { Switch } from "../shell/Switch.js";
import { ENTITY_PAPERS, type Discussion } from "./queries.js";
import { Sentences } from "./Sentences.js";

/** The sentences of later papers load only when asked for. */
const OPEN_AT_FIRST = 3;

export function EntityPapers({ route }: { route: EntityRoute }) {
  const papers = usePages(ENTITY_PAPERS, { id: route.id }, (data) => data.entity?.papers);
  const items = papers.data?.items ?? [];
  const most = Math.max(...items.map((one) => one.namedCount + one.anaphoricCount));
  return (
    <section aria-label="Papers">
      <header class="list-head">
        <h2>Papers and sentences</h2>
        <Switch
          on={route.unnamed ?? false}
          onChange={(unnamed) => {
            amendRoute({ ...route, unnamed });
          }}
        >
          Only through coreference
        </Switch>
      </header>
      {items.map((one, index) => (
        <PaperCard key={one.paper.id} {...one} route={route} most={most} startsOpen={index < OPEN_AT_FIRST} />
      ))}
      <Status of={papers} />
    </section>
  );
}

interface CardProps extends Discussion {
  readonly route: EntityRoute;
  readonly most: number;
  readonly startsOpen: boolean;
}

function PaperCard({ paper, namedCount, anaphoricCount, route, most, startsOpen }: CardProps) {
  const [isOpen, setIsOpen] = useState(startsOpen);
  return (
    <article class="card discussion" aria-label={paper.title}>
      <h3>
        <a class="paper-title" href={hrefOf({ view: "paper", id: paper.id })}>
          {paper.title}
        </a>
      </h3>
      <details
        open={isOpen}
        onToggle={(event) => {
          setIsOpen(event.currentTarget.open);
        }}
      >
        <summary class="note">
          {number(namedCount)} by name, {number(anaphoricCount)} through coreference
          <Bar share={namedCount / most} extra={anaphoricCount / most} />
        </summary>
        {isOpen && <Sentences entityId={route.id} paperId={paper.id} onlyUnnamed={route.unnamed ?? false} />}
      </details>
    </article>
  );
}
