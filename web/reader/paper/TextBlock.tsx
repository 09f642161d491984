import { useMemo } from "preact/hooks";
import { classes } from "../format.js";
import type { Chain, Mention } from "./linkMentions.js";
import type { Block } from "./toBlocks.js";
import { toPieces, type Piece } from "./toPieces.js";

const TAGS = { title: "h1", heading: "h2", subheading: "h3", caption: "p", paragraph: "p" } as const;

interface Props {
  readonly text: string;
  readonly block: Block;
  readonly resolved: boolean;
  readonly chosen: Mention | undefined;
  /** Takes the mentions under the pointer, innermost first. It must keep its identity between renders. */
  readonly onPick: (mentions: readonly Mention[]) => void;
}

/** A paragraph or heading. A change of choice renders again only the blocks whose look it changes. */
export function TextBlock({ text, block, resolved, chosen, onPick }: Props) {
  const isResolved = resolved && block.substitutions.length > 0;
  const pieces = useMemo(() => toPieces(text, block, isResolved), [text, block, isResolved]);
  const ifHere = (wanted: Mention | undefined): Mention | undefined => block.mentions.find((one) => one === wanted);
  const chain = block.mentions.find((mention) => mention.chain === chosen?.chain)?.chain;
  const current = ifHere(chosen);
  const antecedent = ifHere(chosen?.antecedent);

  return useMemo(() => {
    const Tag = TAGS[block.role];
    return (
      <Tag
        class={block.role}
        data-start={block.start}
        data-end={block.end}
        data-label={block.label}
        style={{ "--characters": block.end - block.start }}
      >
        {pieces.map((piece) => renderPiece(piece, { chain, current, antecedent }, onPick))}
      </Tag>
    );
  }, [block, pieces, chain, current, antecedent, onPick]);
}

interface Highlight {
  readonly chain: Chain | undefined;
  readonly current: Mention | undefined;
  readonly antecedent: Mention | undefined;
}

function renderPiece(
  { text, original, mentions }: Piece,
  { chain, current, antecedent }: Highlight,
  onPick: Props["onPick"],
) {
  if (mentions.length === 0) return text;
  const lit = mentions.filter((mention) => mention.chain === chain);
  const isCurrent = lit.some((mention) => mention === current);
  const colour = (lit[0] ?? mentions.find((mention) => mention.chain.colour))?.chain.colour;
  const Tag = lit.length > 0 ? "mark" : "span";
  return (
    <Tag
      class={classes(
        "mention",
        colour,
        colour && "main",
        mentions.some((mention) => mention.chain.mentions.length > 1) && "linked",
        lit.length > 1 && "nested",
        lit.some((mention) => mention === antecedent) && "antecedent",
      )}
      aria-current={isCurrent || undefined}
      onClick={() => {
        onPick(mentions);
      }}
    >
      {original === undefined ? text : <ins title={`In the paper: ${original}`}>{text}</ins>}
    </Tag>
  );
}
