import { useCallback, useLayoutEffect, useRef } from "preact/hooks";
import { classes, count } from "../format.js";
import type { Mention } from "./linkMentions.js";
import type { Paper } from "./queries.js";
import { TextBlock } from "./TextBlock.js";
import type { Block } from "./toBlocks.js";
import { revealChosen } from "./viewport.js";

interface Props {
  readonly paper: Paper;
  readonly blocks: readonly Block[];
  readonly resolved: boolean;
  readonly chosen: Mention | undefined;
  readonly onChoose: (mention: Mention | undefined) => void;
}

export function PaperText({ paper, blocks, resolved, chosen, onChoose }: Props) {
  const latest = useRef({ chosen, onChoose });
  latest.current = { chosen, onChoose };
  // Each further click moves out to the next mention around the same words, and then lets go.
  const onPick = useCallback((mentions: readonly Mention[]) => {
    if (getSelection()?.isCollapsed === false) return;
    latest.current.onChoose(mentions[mentions.findIndex((mention) => mention === latest.current.chosen) + 1]);
  }, []);
  useLayoutEffect(revealChosen, [chosen, resolved]);

  const { title, year, doi, pmcid, abstractOnly, sentenceCount, text } = paper;
  const facts = [year, doi, pmcid, abstractOnly && "abstract only", count(sentenceCount, "sentence")];
  return (
    <article class={classes("text", chosen && "has-choice")} aria-label="Text">
      <p class="note">{facts.filter(Boolean).join(" · ")}</p>
      {blocks[0]?.role !== "title" && <h1>{title}</h1>}
      {blocks.map((block) => (
        <TextBlock key={block.start} {...{ text, block, resolved, chosen, onPick }} />
      ))}
    </article>
  );
}
