import type { Annotations } from "../paper/annotations.js";
import { clusterCandidates } from "./coreference/clusterCandidates.js";
import { linkingTask } from "./coreference/linkingTask.js";
import { scoreAntecedents } from "./coreference/scoreAntecedents.js";
import { describeChain } from "./describeChain.js";
import { encode } from "./encode.js";
import type { Model } from "./model/loadModel.js";
import { identifyNames } from "./names/identifyNames.js";
import { tagNames } from "./names/tagNames.js";
import { segment } from "./segment.js";

/** Finds the sentences, chains and names of a paper's text. `onProgress` gets the share encoded so far. */
export async function annotate(model: Model, text: string, onProgress?: (share: number) => void): Promise<Annotations> {
  const segments = segment(text);
  const encoding = await encode(model.encoder, segments.words, onProgress);
  const { words } = encoding;
  const names = identifyNames(words, tagNames(encoding, model.lexicon, model.thresholds.name), model.lexicon);

  const task = linkingTask(encoding, names);
  const options = await scoreAntecedents(model.linker, words, task);
  const clusters = clusterCandidates(task.candidates, options, model);

  return {
    model: model.version,
    sentences: segments.sentences,
    chains: clusters
      .map((cluster) => describeChain(cluster, { text, words, names }))
      .sort((a, b) => b.mentions.length - a.mentions.length),
    names: names.map(({ span, sentence, type, entity, key }) => ({ span, sentence, type, entity, key })),
  };
}
