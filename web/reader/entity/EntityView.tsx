import { useQuery } from "../api/useLoad.js";
import { count, number, words } from "../format.js";
import { BrowserLink } from "../neo4j/BrowserLink.js";
import { entityQuery } from "../neo4j/cypher.js";
import type { EntityRoute } from "../route.js";
import { NotFound } from "../shell/NotFound.js";
import { Status } from "../shell/Status.js";
import { useTitle } from "../shell/useTitle.js";
import { EntityPapers } from "./EntityPapers.js";
import { Neighbours } from "./Neighbours.js";
import { ENTITY, type Entity } from "./queries.js";

const SYNONYMS_SHOWN = 12;

export function EntityView({ route }: { route: EntityRoute }) {
  const load = useQuery(ENTITY, { id: route.id });
  const entity = load.data?.entity;
  if (entity === null) {
    return <NotFound title="No such entity">No paper names it, or a dictionary has given it another id.</NotFound>;
  }
  if (!entity)
    return (
      <div class="page">
        <Status of={load} />
      </div>
    );
  return (
    <div class="page entity">
      <Heading entity={entity} />
      <EntityPapers route={{ ...route, id: entity.id }} />
      <Neighbours id={entity.id} />
    </div>
  );
}

function Heading({ entity }: { entity: Entity }) {
  const { id, name, type, ontologyIds, papers, named, unnamed } = entity;
  useTitle(name);
  const synonyms = entity.synonyms.filter((synonym) => synonym !== name);
  return (
    <header class="entity-head">
      <p class="eyebrow">{[words(type), ...ontologyIds].join(" · ")}</p>
      <h1>{name}</h1>
      {synonyms.length > 0 && (
        <p class="note">
          Also written {synonyms.slice(0, SYNONYMS_SHOWN).join(", ")}
          {synonyms.length > SYNONYMS_SHOWN && ` and ${count(synonyms.length - SYNONYMS_SHOWN, "other way")}`}
        </p>
      )}
      <dl class="figures">
        <div>
          <dt>Papers</dt>
          <dd>{number(papers.totalCount)}</dd>
        </div>
        <div>
          <dt class="key named">Mentions by name</dt>
          <dd>{number(named.totalCount)}</dd>
        </div>
        <div>
          <dt class="key unnamed">More through coreference</dt>
          <dd>{number(unnamed.totalCount)}</dd>
        </div>
      </dl>
      <BrowserLink cypher={entityQuery(id)} />
    </header>
  );
}
