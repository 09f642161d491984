// The process that reads and resolves papers. Inference blocks its event loop, and may take it down.
import { annotate } from "../nlp/annotate.js";
import { loadModel, type Model } from "../nlp/model/loadModel.js";
import { InputError, messageOf, problemOf } from "../paper/errors.js";
import { readPapers } from "../parse/readPapers.js";
import type { Reply, Request } from "./pipelineProcess.js";

let model: Promise<Model> | undefined;
const send = (reply: Reply): void => void process.send?.(reply);

async function answer(request: Request): Promise<unknown> {
  if (request.kind === "read") {
    const papers = await readPapers(request.bytes, request.options);
    return papers.map((paper) => (paper instanceof InputError ? problemOf(paper) : paper));
  }
  model ??= loadModel(request.model);
  send({ device: (await model).encoder.device });
  if (request.kind === "load") return null;
  return annotate(await model, request.text, (progress) => {
    send({ progress });
  });
}

process.on("message", (request: Request) => {
  answer(request).then(
    (result) => {
      send({ result });
    },
    (error: unknown) => {
      send(error instanceof InputError ? { problem: problemOf(error) } : { fault: messageOf(error) });
    },
  );
});
// The parent decides when this process ends. A signal to the whole group must not cut its last job short.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
