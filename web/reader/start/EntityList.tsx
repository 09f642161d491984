import { ENTITY_TYPES, type EntityType } from "../api/types.js";
import type { Pages } from "../api/usePages.js";
import { count, number, words } from "../format.js";
import { hrefOf } from "../route.js";
import { Status } from "../shell/Status.js";
import type { ListedEntity } from "./queries.js";

interface Props {
  readonly entities: Pages<ListedEntity>;
  readonly type: EntityType | undefined;
  readonly onType: (type: string) => void;
}

export function EntityList({ entities, type, onType }: Props) {
  const { items, totalCount } = entities.data ?? {};
  return (
    <section aria-label="Entities">
      <header class="list-head">
        <h2>Entities {totalCount !== undefined && <span class="tally">{number(totalCount)}</span>}</h2>
        <select
          aria-label="Type of entity"
          value={type ?? ""}
          onChange={(event) => {
            onType(event.currentTarget.value);
          }}
        >
          <option value="">All types</option>
          {ENTITY_TYPES.map((one) => (
            <option key={one} value={one}>
              {words(one)}
            </option>
          ))}
        </select>
      </header>
      {items?.length === 0 && <p class="note">No entity matches.</p>}
      <ul class="rows">
        {items?.map((entity) => (
          <li key={entity.id} class="listed-entity">
            <a href={hrefOf({ view: "entity", id: entity.id })}>{entity.name}</a>
            <span class="note">{words(entity.type)}</span>
            <span class="note">{count(entity.papers.totalCount, "paper")}</span>
          </li>
        ))}
      </ul>
      <Status of={entities} />
    </section>
  );
}
