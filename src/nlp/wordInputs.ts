import type { Word } from "./segment.js";

/** What the encoder is told of a word. */
export interface WordInput {
  readonly sentence: number;
  readonly pieces: readonly number[];
  /** Its capitals and digits, which an uncased vocabulary loses. */
  readonly shape: number;
  /** What parts it from the word before: one of `Gap`. */
  readonly gap: number;
}

export const Gap = { none: 1, space: 2, sentence: 3, paragraph: 4 } as const;

/** The first match names the shape. 0 is kept for the encoder's own markers. */
const SHAPES = [
  /^\p{Ll}+$/u,
  /^\p{Lu}$/u,
  /^\p{Lu}\p{Ll}+$/u,
  /^\p{Lu}+$/u,
  /^\p{Lu}+s$/u,
  /^\p{N}+$/u,
  /^\p{Lu}\p{Ll}+\p{N}/u,
  /^\p{Lu}+\p{N}/u,
  /^\p{Ll}+\p{N}/u,
  /^\p{N}/u,
  /^\p{Ll}/u,
  /^\p{L}/u,
  /^/u,
];

/** The middle of a primer or a sequence says nothing that its ends do not. */
const MAX_PIECES = 8;
const MAX_CHARACTERS = 60;

export function wordInputs(words: readonly Word[], toPieces: (word: string) => number[]): WordInput[] {
  const known = new Map<string, Pick<WordInput, "pieces" | "shape">>();
  return words.map((word, index) => {
    let form = known.get(word.text);
    if (!form) {
      const plain = word.text.slice(0, MAX_CHARACTERS).normalize("NFKC");
      const pieces = toPieces(plain);
      pieces.splice(MAX_PIECES - 2, pieces.length - MAX_PIECES);
      form = { pieces, shape: 1 + SHAPES.findIndex((shape) => shape.test(plain)) };
      known.set(word.text, form);
    }
    return { sentence: word.sentence, pieces: form.pieces, shape: form.shape, gap: gapBetween(words[index - 1], word) };
  });
}

function gapBetween(previous: Word | undefined, word: Word): number {
  if (previous?.paragraph !== word.paragraph) return Gap.paragraph;
  if (previous.sentence !== word.sentence) return Gap.sentence;
  return previous.end < word.start ? Gap.space : Gap.none;
}
