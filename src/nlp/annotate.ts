import type { Annotations } from "../paper/annotations.js";
import { clusterCandidates } from "./coreference/clusterCandidates.js";
import { linkingTask } from "./coreference/linkingTask.js";
import { scoreAntecedents } from "./coreference/scoreAntecedents.js";
import { describeChain } from "./describeChain.js";
import { encode } from "./encode.js";
import type { Model } from "./model/loadModel.js";
import { headingNameFinder } from "./names/headingName.js";
import { identifyNames } from "./names/identifyNames.js";
import { tagNames } from "./names/tagNames.js";
import { withRepeatedNames } from "./names/withRepeatedNames.js";
import { segment } from "./segment.js";

/** Finds the sentences, chains and names of a paper's text. `onProgress` gets the share encoded so far. */
export async function annotate(model: Model, text: string, onProgress?: (share: number) => void): Promise<Annotations> {
  const segments = segment(text);
  const encoding = await encode(model.encoder, segments.words, onProgress);
  const { words } = encoding;
  const tagged = tagNames(encoding, model.lexicon, model.thresholds.name);

  const task = linkingTask(encoding, identifyNames(words, tagged, model.lexicon));
  const options = await scoreAntecedents(model.linker, words, task);
  const clusters = clusterCandidates(task.candidates, options, model);

  const chained = clusters.map((cluster) => cluster.map((member) => member.candidate));
  const names = identifyNames(words, withRepeatedNames(words, tagged, chained), model.lexicon);
  const headingName = headingNameFinder(words, names);
  return {
    model: model.version,
    sentences: segments.sentences,
    chains: clusters
      .map((cluster) => describeChain(cluster, { text, words, names, headingName }))
      .sort((a, b) => b.mentions.length - a.mentions.length),
    names: names.map(({ span, sentence, type, entity, key }) => ({ span, sentence, type, entity, key })),
  };
}
