import type { Pages } from "../api/usePages.js";
import { count, number } from "../format.js";
import { hrefOf } from "../route.js";
import { Status } from "../shell/Status.js";
import type { ListedPaper } from "./queries.js";

export function PaperList({ papers }: { papers: Pages<ListedPaper> }) {
  const { items, totalCount } = papers.data ?? {};
  return (
    <section aria-label="Papers">
      <header class="list-head">
        <h2>Papers {totalCount !== undefined && <span class="tally">{number(totalCount)}</span>}</h2>
      </header>
      {items?.length === 0 && <p class="note">No paper has that in its title, or as its id.</p>}
      <ul class="rows">
        {items?.map(({ id, title, year, abstractOnly, sentenceCount, entities }) => (
          <li key={id} class="listed-paper">
            <a class="paper-title" href={hrefOf({ view: "paper", id })}>
              {title}
            </a>
            <p class="note">
              {[year, abstractOnly && "abstract only", count(sentenceCount, "sentence")].filter(Boolean).join(" · ")}
              {entities.nodes.map((entity) => (
                <a key={entity.id} class="chip" href={hrefOf({ view: "entity", id: entity.id })}>
                  {entity.name}
                </a>
              ))}
            </p>
          </li>
        ))}
      </ul>
      <Status of={papers} />
    </section>
  );
}
