import { registerEnumType } from "type-graphql";
import type { ExportFormat as Format } from "../export/exportPaper.js";
import type * as annotations from "../paper/annotations.js";
import { ERROR_CODES } from "../paper/errors.js";
import type * as job from "../paper/job.js";
import type * as paper from "../paper/paper.js";

/** An enum whose values are its names, each with a description. */
function described<Value extends string>(name: string, description: string, values: Record<Value, string>): object {
  const entries = Object.entries<string>(values);
  const type = Object.fromEntries(entries.map(([value]) => [value, value]));
  registerEnumType(type, {
    name,
    description,
    valuesConfig: Object.fromEntries(entries.map(([value, text]) => [value, { description: text }])),
  });
  return type;
}

export const ErrorCode = described("ErrorCode", "Why an input was refused or a job failed.", ERROR_CODES);

export const SectionKind = described<paper.SectionKind>(
  "SectionKind",
  "The part that a section plays. A subsection has its parent's.",
  {
    ABSTRACT: "The abstract, or a summary for general readers.",
    INTRODUCTION: "The introduction or background.",
    METHODS: "Materials and methods.",
    RESULTS: "Results, with or without their discussion.",
    DISCUSSION: "The discussion or conclusions.",
    CAPTION: "The caption of a figure or table.",
    OTHER: "The title, acknowledgements and anything else.",
  },
);

export const MentionKind = described<annotations.MentionKind>("MentionKind", "How a mention refers.", {
  NAME: 'It names its chain\'s entity: "Pax6", "the Pax6 gene".',
  PHRASE: 'Any other noun phrase: "this protein", "the results".',
  PRONOUN: 'A pronoun: "it", "their", "we".',
});

export const EntityType = described<annotations.EntityType>("EntityType", "The kind of thing that an entity is.", {
  GENE: "A gene or its product, in any species.",
  CHEMICAL: "A chemical or drug.",
  CELL_TYPE: "A type of cell.",
  ANATOMY: "An organ, tissue or body part.",
  ORGANISM: "A species or other taxon.",
  DISEASE: "A disease.",
  CELL_COMPONENT: "A part of a cell, or a complex.",
  PROCESS: "A biological process.",
});

export const JobStatus = described<job.JobStatus>("JobStatus", "Where a job stands.", {
  QUEUED: "Waiting for its first or its next attempt.",
  RUNNING: "Being worked on.",
  DONE: "Finished, with at least one paper in the graph.",
  FAILED: "Finished or cancelled without one. The job's error says why.",
});

export const Outcome = described<job.Outcome>("Outcome", "What became of one paper.", {
  INGESTED: "It was written, in place of any earlier copy.",
  UNCHANGED: "It was already stored, from the same model.",
  NOT_IN_PMC: "PubMed Central does not have it.",
  RESTRICTED: "Its publisher withholds the full text.",
  FAILED: "Anything else. The error says what.",
});

export const ExportFormat = described<Format>("ExportFormat", "A file format for a paper with its chains and names.", {
  BIOC: "BioC XML. Offsets count characters.",
  CONLL: "CoNLL-2012. Discontinuous mentions are left out.",
  BRAT: "brat's .ann file, to go with TEXT. Offsets count characters.",
  JSONL: "One line of JSON, as `throughline resolve --format json` prints.",
  TEXT: "The paper's text alone.",
});
