import type { ResolvedPaper } from "../index.js";
import type { Chain } from "../paper/annotations.js";
import { at, groupBy } from "../paper/collections.js";
import { shorten, textOf } from "../paper/span.js";

const MAIN_CHAINS = 12;
const WORDINGS = 6;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A paper's main chains, for a person to read. */
export function describeChains({ title, text, sentences, chains, names }: ResolvedPaper): string {
  const describe = ({ label, entity, mentions }: Chain): string => {
    const type = names[mentions.find((mention) => mention.name !== null)?.name ?? -1]?.type
      .toLowerCase()
      .replace("_", " ");
    const [first, last] = [at(mentions, 0).sentence + 1, at(mentions, mentions.length - 1).sentence + 1];
    const facts = [
      ...(entity && type ? [type] : []),
      counted(mentions.length, "mention"),
      first === last ? `sentence ${first}` : `sentences ${first}–${last}`,
    ];
    const wordings = [...groupBy(mentions, (mention) => textOf(text, mention.spans))]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([wording, group]) => shorten(wording, 40) + (group.length > 1 ? ` ×${group.length}` : ""));
    const more = wordings.length > WORDINGS ? [`and ${wordings.length - WORDINGS} more`] : [];
    return `  ${shorten(label, 60)}  (${facts.join(", ")})\n      ${[...wordings.slice(0, WORDINGS), ...more].join(" · ")}\n`;
  };
  const rest =
    chains.length > MAIN_CHAINS
      ? `  … and ${counted(chains.length - MAIN_CHAINS, "smaller chain")}. --format json has them all.\n`
      : "";
  const summary = [
    counted(sentences.length, "sentence"),
    counted(chains.length, "chain"),
    counted(names.length, "name"),
  ].join(", ");
  // A paper's text must not be able to steer the terminal.
  return `${title}\n${summary}\n\n${chains.slice(0, MAIN_CHAINS).map(describe).join("")}${rest}\n`.replace(
    /[^\P{Cc}\n]/gu,
    " ",
  );
}
