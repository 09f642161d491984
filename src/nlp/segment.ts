import { WORD, type Span } from "../paper/span.js";
import { splitSentences } from "./splitSentences.js";

export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly sentence: number;
  /** The line of the text that it is in: a paragraph or a heading. */
  readonly paragraph: number;
}

export interface Segments {
  readonly sentences: readonly Span[];
  readonly words: readonly Word[];
}

/** Cuts a text into sentences and words, for training and for inference alike. */
export function segment(text: string): Segments {
  const sentences = splitSentences(text);
  const words: Word[] = [];
  let paragraph = 0;
  let previousEnd = 0;
  sentences.forEach(([from, to], sentence) => {
    if (text.slice(previousEnd, from).includes("\n")) paragraph += 1;
    previousEnd = to;
    for (const match of text.slice(from, to).matchAll(WORD)) {
      const start = from + match.index;
      words.push({ text: match[0], start, end: start + match[0].length, sentence, paragraph });
    }
  });
  return { sentences, words };
}
