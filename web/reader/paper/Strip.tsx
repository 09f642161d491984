import { useEffect, useMemo, useRef } from "preact/hooks";
import { classes, width, words } from "../format.js";
import type { Chain, Mention } from "./linkMentions.js";
import type { Paper } from "./queries.js";
import { revealOffset, visibleSpan } from "./viewport.js";

/** The drawing's own units, which stretch to fit. */
const WIDTH = 1000;
const HEIGHT = 36;
const BASELINE = 27;
/** A click within this share of the strip from a mention means that mention. */
const REACH = 0.01;

interface Props {
  readonly paper: Paper;
  readonly chains: readonly Chain[];
  readonly chosen: Mention | undefined;
  readonly onChoose: (mention: Mention) => void;
}

/** The whole paper from left to right, with the chosen chain and its links, or else a lane for each main chain. */
export function Strip({ paper, chains, chosen, onChoose }: Props) {
  const { length } = paper.text;
  const chain = chosen?.chain;
  const x = ({ start }: Mention): number => Math.round((start / length) * WIDTH * 10) / 10;
  const ticks = (mentions: readonly Mention[], top: number, height: number): string =>
    mentions.map((mention) => `M${x(mention)} ${top}v${height}`).join("");
  const arc = (mention: Mention): string => {
    if (!mention.antecedent) return "";
    const reach = x(mention) - x(mention.antecedent);
    const rise = Math.min(BASELINE - 2, 3 + 2 * Math.sqrt(reach));
    return `M${x(mention.antecedent)} ${BASELINE}a${reach / 2} ${rise} 0 0 1 ${reach} 0`;
  };

  const drawing = useMemo(
    () =>
      chain ? (
        <g class={chain.colour}>
          <path class="arcs" d={chain.mentions.map(arc).join("")} />
          <path class="ticks" d={ticks(chain.mentions, BASELINE, HEIGHT - BASELINE)} />
        </g>
      ) : (
        chains
          .filter(({ colour }) => colour)
          .map(({ id, colour, mentions }, lane) => (
            <path key={id} class={classes("ticks", colour)} d={ticks(mentions, lane * 6 + 1, 4.5)} />
          ))
      ),
    [chain, chains, length],
  );

  function goTo(share: number): void {
    const gap = (mention: Mention): number => Math.abs(mention.start / length - share);
    const [nearest] = chain?.mentions.toSorted((a, b) => gap(a) - gap(b)) ?? [];
    if (nearest && nearest !== chosen && gap(nearest) < REACH) onChoose(nearest);
    else revealOffset(share * length);
  }

  return (
    <div
      class="strip"
      role="img"
      aria-label={`Where ${chain ? `the mentions of ${chain.label}` : "the main chains"} fall in the paper`}
      onClick={({ clientX, currentTarget }) => {
        const box = currentTarget.getBoundingClientRect();
        goTo((clientX - box.left) / box.width);
      }}
    >
      <SectionBands paper={paper} />
      <OnScreen length={length} />
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none">
        {drawing}
        {chosen && <path class="here" d={arc(chosen) + ticks([chosen], BASELINE, HEIGHT - BASELINE)} />}
      </svg>
    </div>
  );
}

function SectionBands({ paper: { sections, text } }: { paper: Paper }) {
  const outermost = sections.filter(({ parent }) => !parent);
  const bands = outermost.filter(({ kind }, index) => kind !== "CAPTION" || outermost[index - 1]?.kind !== kind);
  return bands.map(({ start, title, kind }, index) => {
    const name = kind === "CAPTION" ? "Captions" : (title ?? (kind === "OTHER" ? "" : words(kind)));
    const end = bands[index + 1]?.start ?? text.length;
    return (
      <div
        key={start}
        class="band"
        title={name}
        style={{ left: width(start / text.length), width: width((end - start) / text.length) }}
      >
        <span>{name}</span>
      </div>
    );
  });
}

/** Shades the part that is being read. It moves at every frame of a scroll, so it does not go through a render. */
function OnScreen({ length }: { length: number }) {
  const shade = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const follow = (): void => {
      const { start, end } = visibleSpan();
      shade.current?.setAttribute("style", `left: ${width(start / length)}; width: ${width((end - start) / length)}`);
    };
    follow();
    const listening = new AbortController();
    for (const type of ["scroll", "resize"]) addEventListener(type, follow, { signal: listening.signal });
    return () => {
      listening.abort();
    };
  }, [length]);
  return <div ref={shade} class="on-screen" />;
}
