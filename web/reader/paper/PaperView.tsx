import { useMemo } from "preact/hooks";
import { useQuery, type Load } from "../api/useLoad.js";
import { count } from "../format.js";
import { amendRoute, type PaperRoute } from "../route.js";
import { NotFound } from "../shell/NotFound.js";
import { Status } from "../shell/Status.js";
import { Switch } from "../shell/Switch.js";
import { useTitle } from "../shell/useTitle.js";
import { ChainList } from "./ChainList.js";
import { DistancePlot } from "./DistancePlot.js";
import { KeyHelp } from "./KeyHelp.js";
import { linkMentions, type Coreference, type Mention } from "./linkMentions.js";
import { MentionCard } from "./MentionCard.js";
import { PaperText } from "./PaperText.js";
import { PAPER, type Paper } from "./queries.js";
import { Strip } from "./Strip.js";
import { toBlocks } from "./toBlocks.js";
import { useCoreference } from "./useCoreference.js";
import { useKeys } from "./useKeys.js";

/** The text can be read while its chains are on their way. */
const NOT_YET_LINKED = linkMentions([], []);

export function PaperView({ route }: { route: PaperRoute }) {
  const load = useQuery(PAPER, { id: route.id });
  const links = useCoreference(route.id);
  const paper = load.data?.paper;
  if (paper === null) return <NotFound title="No such paper">It has not been added, or it has been deleted.</NotFound>;
  if (!paper)
    return (
      <div class="page">
        <Status of={load} />
      </div>
    );
  return <Reading route={route} paper={paper} links={links} />;
}

function Reading({ route, paper, links }: { route: PaperRoute; paper: Paper; links: Load<Coreference> }) {
  useTitle(paper.title);
  const coreference = links.data ?? NOT_YET_LINKED;
  const { chains, mentions, mentionsById } = coreference;
  const blocks = useMemo(() => toBlocks(paper, mentions), [paper, mentions]);
  const chosen = mentionsById.get(route.mention ?? "");
  const resolved = route.resolved ?? false;

  const choose = (mention: Mention | undefined): void => {
    amendRoute({ ...route, mention: mention?.id });
  };
  const toggleResolved = (): void => {
    amendRoute({ ...route, resolved: !resolved });
  };
  useKeys({ coreference, chosen, choose, toggleResolved });

  return (
    <div class="paper">
      <div class="overview">
        <Strip paper={paper} chains={chains} chosen={chosen} onChoose={choose} />
      </div>
      <nav class="chains" aria-label="Chains">
        <Status of={links} />
        {links.data && (
          <ChainList
            chains={chains}
            chosen={chosen?.chain}
            onChoose={(chain) => {
              choose(chain?.mentions[0]);
            }}
          />
        )}
      </nav>
      <aside class="details" aria-label="Details">
        <div class="resolving">
          <Switch on={resolved} onChange={toggleResolved}>
            Resolved text
          </Switch>
          <span class="note">{count(paper.resolvedText.substitutions.length, "change")}</span>
        </div>
        {chosen ? (
          <MentionCard text={paper.text} mention={chosen} onChoose={choose} />
        ) : (
          <p class="card note hint">
            {route.mention && links.data && "The mention in this address is no longer in the paper. "}
            Choose a chain, or any underlined words, to light up every mention of the same thing.
          </p>
        )}
        <DistancePlot bins={paper.distanceHistogram} chain={chosen?.chain} />
        <KeyHelp />
      </aside>
      <PaperText paper={paper} blocks={blocks} resolved={resolved} chosen={chosen} onChoose={choose} />
    </div>
  );
}
