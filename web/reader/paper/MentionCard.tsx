import { classes, count, number, percent, words } from "../format.js";
import { BrowserLink } from "../neo4j/BrowserLink.js";
import { chainQuery } from "../neo4j/cypher.js";
import { hrefOf } from "../route.js";
import type { Mention } from "./linkMentions.js";
import { neighbourOf } from "./useKeys.js";

const CONTEXT_CHARACTERS = 45;

interface Props {
  readonly text: string;
  readonly mention: Mention;
  readonly onChoose: (mention: Mention | undefined) => void;
}

export function MentionCard({ text, mention, onChoose }: Props) {
  const { chain, antecedent, sentenceDistance, confidence } = mention;
  const { entity, mentions } = chain;
  return (
    <section class={classes("card mention-card", chain.colour)} aria-label="Mention">
      <header>
        <span class="note">
          {words(mention.kind)} · {number(mentions.indexOf(mention) + 1)} of {number(mentions.length)}
        </span>
        <button
          aria-label="Previous mention"
          onClick={() => {
            onChoose(neighbourOf(mentions, mention, -1));
          }}
        >
          ←
        </button>
        <button
          aria-label="Next mention"
          onClick={() => {
            onChoose(neighbourOf(mentions, mention, 1));
          }}
        >
          →
        </button>
        <button
          class="quiet"
          aria-label="Clear the choice"
          onClick={() => {
            onChoose(undefined);
          }}
        >
          ×
        </button>
      </header>
      <h2 aria-live="polite">{mention.text}</h2>
      {antecedent ? (
        <dl>
          <div class="whole">
            <dt>Antecedent</dt>
            <dd>
              <button
                class="context"
                onClick={() => {
                  onChoose(antecedent);
                }}
              >
                <InContext text={text} mention={antecedent} />
              </button>
            </dd>
          </div>
          <div>
            <dt>Distance</dt>
            <dd>{sentenceDistance ? count(sentenceDistance, "sentence") : "Same sentence"}</dd>
          </div>
          <div>
            <dt>Confidence</dt>
            <dd>{percent(confidence ?? 0)}</dd>
          </div>
        </dl>
      ) : (
        <p class="note">
          {mentions.length > 1 ? "The first mention of its chain." : "No other mention is linked to it."}
        </p>
      )}
      <footer>
        {entity ? (
          <a class="to-entity" href={hrefOf({ view: "entity", id: entity.id })}>
            {entity.name} in all papers
          </a>
        ) : (
          <p class="note">This chain names no entity.</p>
        )}
        <BrowserLink cypher={chainQuery(chain.id)} />
      </footer>
    </section>
  );
}

/** A mention among the whole words around it, within its paragraph. */
function InContext({ text, mention }: { text: string; mention: Mention }) {
  const before = text.slice(Math.max(0, mention.start - CONTEXT_CHARACTERS), mention.start).replace(/^.*\n/s, "");
  const after = text.slice(mention.end, mention.end + CONTEXT_CHARACTERS).replace(/\n.*$/s, "");
  return (
    <>
      {before.length < CONTEXT_CHARACTERS ? before : before.replace(/^\S*\s?/, "…")}
      <mark>{mention.text}</mark>
      {after.length < CONTEXT_CHARACTERS ? after : after.replace(/[.,;:]?\s?\S*$/, "…")}
    </>
  );
}
