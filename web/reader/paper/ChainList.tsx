import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { classes, number, words } from "../format.js";
import { Bar } from "../shell/Bar.js";
import type { Chain } from "./linkMentions.js";

const PAGE = 30;

interface Props {
  readonly chains: readonly Chain[];
  readonly chosen: Chain | undefined;
  readonly onChoose: (chain: Chain | undefined) => void;
}

export function ChainList({ chains, chosen, onChoose }: Props) {
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const matching = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    // Lone names are the most of a paper's chains, and are listed only when searched for.
    if (!wanted) return chains.filter(({ mentions }) => mentions.length > 1);
    return chains.filter(({ label, mentions }) =>
      [label, ...mentions.map(({ text }) => text)].some((text) => text.toLowerCase().includes(wanted)),
    );
  }, [chains, filter]);
  const shown = matching.filter((chain, rank) => rank < limit || chain === chosen);

  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    revealPressed(list.current);
  }, [chosen]);

  return (
    <>
      <h2>
        Chains <span class="tally">{number(matching.length)}</span>
      </h2>
      <input
        type="search"
        aria-label="Find a chain"
        placeholder="Find a chain"
        value={filter}
        onInput={(event) => {
          setFilter(event.currentTarget.value);
        }}
      />
      {matching.length === 0 && (
        <p class="note">{filter ? "No mention has that wording." : "Nothing is mentioned twice."}</p>
      )}
      <ul ref={list}>
        {shown.map((chain) => (
          <li key={chain.id}>
            <button
              class={classes("chain", chain.colour, chain.colour && "main")}
              aria-pressed={chain === chosen}
              title={chain.label}
              onClick={() => {
                onChoose(chain === chosen ? undefined : chain);
              }}
            >
              <span class="label">{chain.label}</span>
              <span class="note type">{chain.entity && words(chain.entity.type)}</span>
              <span class="note">{number(chain.mentions.length)}</span>
              <Bar share={chain.mentions.length / (chains[0]?.mentions.length ?? 1)} />
            </button>
          </li>
        ))}
        {matching.length > limit && (
          <li>
            <button
              class="more"
              onClick={() => {
                setLimit(limit + PAGE);
              }}
            >
              Show more
            </button>
          </li>
        )}
      </ul>
    </>
  );
}

/** `scrollIntoView` would move the page too, away from the chosen mention. */
function revealPressed(list: HTMLElement | null): void {
  const row = list?.querySelector('[aria-pressed="true"]')?.getBoundingClientRect();
  if (!list || !row) return;
  const box = list.getBoundingClientRect();
  list.scrollBy(
    Math.min(0, row.left - box.left) || Math.max(0, row.right - box.right),
    Math.min(0, row.top - box.top) || Math.max(0, row.bottom - box.bottom),
  );
}
