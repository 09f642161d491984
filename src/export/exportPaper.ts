import type { Annotations } from "../paper/annotations.js";
import type { Paper } from "../paper/paper.js";
import { toBioc } from "./toBioc.js";
import { toBrat } from "./toBrat.js";
import { toConll } from "./toConll.js";

const WRITERS = {
  BIOC: toBioc,
  CONLL: toConll,
  BRAT: toBrat,
  JSONL: (paper: Paper, annotations: Annotations) => `${JSON.stringify({ ...paper, ...annotations })}\n`,
  TEXT: (paper: Paper) => paper.text,
};

export type ExportFormat = keyof typeof WRITERS;
export const EXPORT_FORMATS = Object.keys(WRITERS) as ExportFormat[];

export function exportPaper(format: ExportFormat, paper: Paper, annotations: Annotations): string {
  return WRITERS[format](paper, annotations);
}
