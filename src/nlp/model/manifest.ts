import { z } from "zod";
import { SetupError, messageOf } from "../../paper/errors.js";

export const MODEL_FILES = [
  "tokenizer.json",
  "lexicon.json",
  "encoder.onnx",
  "encoder-float.onnx",
  "encoder.weights",
  "mentions.onnx",
  "pairs.onnx",
] as const;

/** What the outputs of encoder.onnx mean. */
export const encoderLayout = z.object({
  spanLabels: z.array(z.string()),
  tags: z.array(z.string()),
  maxSpanWords: z.int().positive(),
  windowPieces: z.int().positive(),
});
export type EncoderLayout = z.infer<typeof encoderLayout>;

const manifest = z.object({
  /** Changes whenever the graphs' inputs or the features do. */
  format: z.literal(1),
  name: z.string(),
  encoder: encoderLayout,
  thresholds: z.object({ link: z.number(), name: z.number() }),
  /** Turns the logit of a link's probability into that of its confidence. */
  calibration: z.object({ slope: z.number(), shift: z.number() }),
  sha256: z.record(z.enum(MODEL_FILES), z.hash("sha256")),
});
export type Manifest = z.infer<typeof manifest>;

export function parseManifest(json: string, source: string): Manifest {
  try {
    return manifest.parse(JSON.parse(json));
  } catch (error) {
    const fields = error instanceof z.ZodError && error.issues.map((issue) => issue.path.join(".")).join(", ");
    const cause = fields ? `see its ${fields}` : messageOf(error);
    throw new SetupError(`The manifest.json of ${source} is not that of a Throughline model in format 1 (${cause}).`);
  }
}
