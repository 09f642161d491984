import { annotate } from "./nlp/annotate.js";
import { loadModel } from "./nlp/model/loadModel.js";
import type { ModelOptions } from "./nlp/model/locateModel.js";
import type { Annotations } from "./paper/annotations.js";
import type { Device } from "./paper/device.js";
import { InputError } from "./paper/errors.js";
import type { Paper } from "./paper/paper.js";
import { readPapers, type ReadOptions } from "./parse/readPapers.js";

export { exportPaper, type ExportFormat } from "./export/exportPaper.js";
export { replaceablesOf, resolveText, type ResolvedText, type Substitution } from "./export/resolveText.js";
export type { Annotations, Chain, EntityType, Link, Mention, MentionKind, Name, Spans } from "./paper/annotations.js";
export { SetupError, type ErrorCode } from "./paper/errors.js";
export { DEFAULT_LIMITS, type Limits } from "./paper/limits.js";
export type { Section, SectionKind } from "./paper/paper.js";
export { textOf, type Span } from "./paper/span.js";
export { InputError, readPapers, type Device, type ModelOptions, type Paper, type ReadOptions };

export type ResolvedPaper = Paper & Annotations;

export interface Pipeline {
  /** What the encoder runs on. */
  readonly device: Device;
  /** Reads one paper, in any format, and finds its chains and names. Bad input throws an `InputError`. */
  resolve(input: Uint8Array | string, options?: ReadOptions): Promise<ResolvedPaper>;
  /** Finds the chains and names of a paper from `readPapers`. */
  annotate(paper: Paper): Promise<ResolvedPaper>;
}

/** Loads the model, for any number of papers. No database is needed. Linking blocks the calling thread. */
export async function createPipeline(options: ModelOptions = {}): Promise<Pipeline> {
  const model = await loadModel(options);
  const annotatePaper = async (paper: Paper): Promise<ResolvedPaper> => ({
    ...paper,
    ...(await annotate(model, paper.text)),
  });
  return {
    device: model.encoder.device,
    annotate: annotatePaper,
    async resolve(input, readOptions) {
      const [paper, ...others] = await readPapers(input, readOptions);
      if (!paper || paper instanceof InputError || others.length > 0) {
        throw new InputError(
          "INVALID_INPUT",
          `The file holds ${others.length + 1} papers. Call readPapers, and annotate each.`,
        );
      }
      return annotatePaper(paper);
    },
  };
}
