import { usePages } from "../api/usePages.js";
import { cutAtSpans } from "../cutAtSpans.js";
import { percent, words } from "../format.js";
import { hrefOf } from "../route.js";
import { Status } from "../shell/Status.js";
import { ENTITY_SENTENCES, type Sentence, type SentenceMention } from "./queries.js";

interface Props {
  readonly entityId: string;
  readonly paperId: string;
  readonly onlyUnnamed: boolean;
}

const hasName = (mentions: readonly SentenceMention[]): boolean => mentions.some(({ kind }) => kind === "NAME");

/** One paper's sentences about an entity. */
export function Sentences({ entityId, paperId, onlyUnnamed }: Props) {
  const pages = usePages(
    ENTITY_SENTENCES,
    // With the filter, some of a page are dropped below, so it is larger.
    { id: entityId, paperId, ...(onlyUnnamed ? { first: 30, kinds: ["PHRASE", "PRONOUN"] } : { first: 10 }) },
    (data) => data.entity?.mentions,
  );
  const sentences = [...new Map(pages.data?.items.map(({ sentence }) => [sentence.id, sentence])).values()]
    .map((sentence) => ({
      ...sentence,
      mentions: sentence.mentions.filter(({ chain }) => chain.entity?.id === entityId),
    }))
    .filter(({ mentions }) => !onlyUnnamed || !hasName(mentions));

  return (
    <>
      <ul class="sentences">
        {sentences.map((sentence) => (
          <SentenceRow key={sentence.id} sentence={sentence} paperId={paperId} />
        ))}
      </ul>
      {sentences.length === 0 && !pages.loading && !pages.error && !pages.more && (
        <p class="note">Every sentence about it in this paper names it.</p>
      )}
      <Status of={pages} />
    </>
  );
}

function SentenceRow({ sentence, paperId }: { sentence: Sentence; paperId: string }) {
  const { text, start: offset, section, mentions } = sentence;
  const confidence = Math.max(...mentions.map((mention) => mention.entityConfidence ?? 0));
  return (
    <li>
      <a href={hrefOf({ view: "paper", id: paperId, mention: mentions[0]?.id })}>
        <span class="where label">{section.kind === "OTHER" ? section.title : words(section.kind)}</span>
        <span class="prose">
          {cutAtSpans(sentence, mentions).map(({ start, end, items }) => {
            const stretch = text.slice(start - offset, end - offset);
            return items.length === 0 ? stretch : <mark class={hasName(items) ? "named" : "unnamed"}>{stretch}</mark>;
          })}{" "}
          {!hasName(mentions) && <span class="found unnamed">only through coreference · {percent(confidence)}</span>}
        </span>
      </a>
    </li>
  );
}
