import { usePages } from "../api/usePages.js";
import { count, words } from "../format.js";
import { hrefOf } from "../route.js";
import { Bar } from "../shell/Bar.js";
import { Status } from "../shell/Status.js";
import { NEIGHBOURS } from "./queries.js";

export function Neighbours({ id }: { id: string }) {
  const neighbours = usePages(NEIGHBOURS, { id }, (data) => data.entity?.neighbours);
  const items = neighbours.data?.items;
  return (
    <section aria-label="Entities near it">
      <header class="list-head">
        <h2>Entities near it</h2>
      </header>
      <p class="note">
        {items?.length === 0 ? "None comes within a sentence of it." : "At most a sentence away, strongest first."}
      </p>
      <ul class="rows">
        {items?.map(({ entity, score, sentenceCount }) => (
          <li key={entity.id} class="listed-entity">
            <a href={hrefOf({ view: "entity", id: entity.id })}>{entity.name}</a>
            <span class="note">{words(entity.type)}</span>
            <span class="note">{count(sentenceCount, "sentence")}</span>
            <Bar share={score / (items[0]?.score ?? 1)} />
          </li>
        ))}
      </ul>
      <Status of={neighbours} />
    </section>
  );
}
