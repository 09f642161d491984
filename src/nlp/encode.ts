import { pMapIterable } from "p-map";
import { ENTITY_TYPES } from "../paper/annotations.js";
import { at, chunks, groupBy, sumBy } from "../paper/collections.js";
import type { Encoder } from "./model/loadEncoder.js";
import { integers, type Input } from "./model/openGraph.js";
import type { Word } from "./segment.js";
import { wordInputs, type WordInput } from "./wordInputs.js";

export interface EncodedWord extends Word {
  /** Its Penn Treebank part of speech. */
  readonly tag: string;
  readonly vector: Float32Array;
}

/** From the first word to the last, both included. */
export interface WordRange {
  readonly first: number;
  readonly last: number;
}

export function indicesOf(pieces: readonly WordRange[]): number[] {
  const indices: number[] = [];
  for (const { first, last } of pieces) for (let index = first; index <= last; index++) indices.push(index);
  return indices;
}

export interface ScoredSpan extends WordRange {
  /** The probability of each of the encoder's span labels. */
  readonly scores: Readonly<Record<string, number>>;
}

export interface Encoding {
  readonly words: readonly EncodedWord[];
  /** The spans that could be a mention, a piece of one or a name, by first word and then by last. */
  readonly spans: readonly ScoredSpan[];
}

/** A span is kept when it reaches any of these. */
const FLOORS: Record<string, number> = {
  markable: 0.01,
  gapped: 0.02,
  gapped_first: 0.02,
  gapped_last: 0.02,
  NP: 0.3,
  NML: 0.3,
  ...Object.fromEntries(ENTITY_TYPES.map((type) => [type, 0.02])),
};

export const scoreOf = (span: ScoredSpan, label: string): number => span.scores[label] ?? 0;

/** Runs the transformer over a paper, a few sentences at a time. `onProgress` gets the share done. */
export async function encode(
  encoder: Encoder,
  paperWords: readonly Word[],
  onProgress?: (share: number) => void,
): Promise<Encoding> {
  const inputs = wordInputs(paperWords, encoder.tokenizer.toPieces);
  const floors = encoder.spanLabels.map((label) => logit(FLOORS[label] ?? 1));
  const noScores = Object.fromEntries(encoder.spanLabels.map((label) => [label, 0]));
  const words: EncodedWord[] = [];
  const spans: ScoredSpan[] = [];
  const batches = pMapIterable(
    chunks([...windowsOf(inputs, encoder.windowPieces)], encoder.batchWindows),
    async (windows) => {
      const ranges = rangesOf(windows, encoder.maxSpanWords);
      return { batch: windows.flat(), ranges, output: await encoder.run(feedsOf(encoder, windows, ranges)) };
    },
    // Results come in order, so a few must wait ready, or one slow window would leave the other copies idle.
    { concurrency: 4 * encoder.copies },
  );
  for await (const { batch, ranges, output } of batches) {
    const offset = words.length;
    batch.forEach((_, index) => {
      const tag = at(encoder.tags, indexOfHighest(rowOf(output.tags, batch.length, index)));
      // Spreading the word would give each copy a shape of its own, which makes every later read of it slow.
      const { text, start, end, sentence, paragraph } = at(paperWords, offset + index);
      words.push({ text, start, end, sentence, paragraph, tag, vector: rowOf(output.words, batch.length, index) });
    });
    ranges.forEach(({ first, last }, index) => {
      const row = index * floors.length;
      if (!reachesAny(output.labels, row, floors)) return;
      const scores = { ...noScores };
      encoder.spanLabels.forEach((name, label) => (scores[name] = sigmoid(at(output.labels, row + label))));
      spans.push({ first: offset + first, last: offset + last, scores });
    });
    onProgress?.(words.length / paperWords.length);
  }
  return { words, spans };
}

function indexOfHighest(values: Float32Array): number {
  let best = 0;
  for (let index = 1; index < values.length; index++) if ((values[index] ?? 0) > (values[best] ?? 0)) best = index;
  return best;
}

function reachesAny(labels: Float32Array, row: number, floors: readonly number[]): boolean {
  for (let label = 0; label < floors.length; label++)
    if ((labels[row + label] ?? 0) >= (floors[label] ?? 0)) return true;
  return false;
}

/** Whole sentences up to the limit. Only a sentence of over twice the limit is cut. */
function* windowsOf(words: readonly WordInput[], limit: number): Generator<WordInput[]> {
  let window: WordInput[] = [];
  let length = 0;
  for (const sentence of groupBy(words, (word) => word.sentence).values()) {
    const sentenceLength = sumBy(sentence, (word) => word.pieces.length);
    for (const word of sentence) {
      const full = word === sentence[0] ? length + sentenceLength > limit : length + word.pieces.length > 2 * limit;
      if (full && length > 0) {
        yield window;
        [window, length] = [[], 0];
      }
      window.push(word);
      length += word.pieces.length;
    }
  }
  if (length > 0) yield window;
}

/** Every span within one sentence of one window, counting the words of all the windows together. */
function rangesOf(windows: readonly WordInput[][], maxWords: number): WordRange[] {
  const ranges: WordRange[] = [];
  let offset = 0;
  for (const window of windows) {
    window.forEach(({ sentence }, first) => {
      for (let last = first; last < first + maxWords && window[last]?.sentence === sentence; last++) {
        ranges.push({ first: offset + first, last: offset + last });
      }
    });
    offset += window.length;
  }
  return ranges;
}

/** A row of wordpieces for each window, padded with zeros. */
function feedsOf({ tokenizer }: Encoder, windows: WordInput[][], ranges: WordRange[]): Record<string, Input> {
  const width = 2 + Math.max(...windows.map((window) => sumBy(window, (word) => word.pieces.length)));
  const grid = (): Input => ({ data: new Int32Array(windows.length * width), dims: [windows.length, width] });
  const [pieces, shapes, gaps] = [grid(), grid(), grid()];
  const [firstPieces, lastPieces]: [number[], number[]] = [[], []];
  windows.forEach((window, row) => {
    let next = row * width;
    pieces.data[next++] = tokenizer.open;
    for (const word of window) {
      pieces.data.set(word.pieces, next);
      shapes.data.fill(word.shape, next, next + word.pieces.length);
      gaps.data[next] = word.gap;
      firstPieces.push(next);
      next += word.pieces.length;
      lastPieces.push(next - 1);
    }
    pieces.data[next] = tokenizer.close;
  });
  return {
    pieces,
    shapes,
    gaps,
    first_piece: integers(firstPieces),
    last_piece: integers(lastPieces),
    first_word: integers(ranges.map((range) => range.first)),
    last_word: integers(ranges.map((range) => range.last)),
  };
}

export function rowOf(table: Float32Array, rowCount: number, row: number): Float32Array {
  const width = table.length / rowCount;
  return table.subarray(row * width, (row + 1) * width);
}

export const logit = (probability: number): number => Math.log(probability / (1 - probability));
export const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));
