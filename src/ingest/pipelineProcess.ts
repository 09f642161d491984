import { fork, type ChildProcess } from "node:child_process";
import type { ModelOptions } from "../nlp/model/locateModel.js";
import type { Annotations } from "../paper/annotations.js";
import type { Device } from "../paper/device.js";
import { InputError, PassingError, SetupError, type Problem } from "../paper/errors.js";
import type { Paper } from "../paper/paper.js";
import type { ReadOptions } from "../parse/readPapers.js";

export type Request =
  | { kind: "read"; bytes: Uint8Array; options: ReadOptions }
  | { kind: "load"; model: ModelOptions }
  | { kind: "annotate"; text: string; model: ModelOptions };
export type Reply =
  { device: Device } | { progress: number } | { result: unknown } | { problem: Problem } | { fault: string };

/** The pipeline in a child process, for one request at a time. */
export interface PipelineProcess {
  /** Loads the model now, and throws a `SetupError` if that fails. */
  load(signal?: AbortSignal): Promise<void>;
  /** Where the model last ran, once it has been loaded. */
  device(): Device | null;
  read(bytes: Uint8Array, options: ReadOptions, signal?: AbortSignal): Promise<(Paper | Problem)[]>;
  annotate(text: string, onProgress?: (share: number) => void, signal?: AbortSignal): Promise<Annotations>;
  stop(): void;
}

/** The child starts on first use, and again after it has died, faulted or been silent for `stallMs`. */
export function pipelineProcess(model: ModelOptions, stallMs: number): PipelineProcess {
  let current: ChildProcess | undefined;
  let device: Device | null = null;
  const stop = (): void => {
    current?.kill("SIGKILL");
    current = undefined;
  };

  const ask = <Result>(
    request: Request,
    signal?: AbortSignal,
    onProgress?: (share: number) => void,
  ): Promise<Result> => {
    signal?.throwIfAborted();
    if (!current?.connected) {
      current = fork(new URL("./pipelineChild.js", import.meta.url), {
        serialization: "advanced",
        execArgv: [],
        stdio: ["ignore", "ignore", "ignore", "ipc"],
      });
      current.on("error", () => undefined); // a failed send: the exit that follows reports it
    }
    const child = current;
    return new Promise<Result>((resolve, reject) => {
      const settle = (): void => {
        clearTimeout(stall);
        child.off("message", onReply).off("exit", onExit);
        signal?.removeEventListener("abort", onAbort);
      };
      const fail = (error: Error): void => {
        settle();
        if (!(error instanceof InputError)) stop();
        reject(error);
      };
      const crashed = (how: string): void => {
        fail(new PassingError("PIPELINE_CRASHED", `The process working on this paper ${how}.`));
      };
      const onAbort = (): void => {
        fail(signal?.reason as Error);
      };
      const onExit = (code: number | null, killedBy: string | null): void => {
        crashed(`died (${killedBy ?? `exit code ${String(code)}`})`);
      };
      const onReply = (reply: Reply): void => {
        if ("progress" in reply) {
          stall.refresh();
          onProgress?.(reply.progress);
        } else if ("device" in reply) device = reply.device;
        else if ("problem" in reply) fail(new InputError(reply.problem.code, reply.problem.message));
        else if ("fault" in reply && request.kind === "load") fail(new SetupError(reply.fault));
        else if ("fault" in reply) crashed(`failed (${reply.fault.split("\n")[0] ?? ""})`);
        else {
          settle();
          resolve(reply.result as Result);
        }
      };
      const stall = setTimeout(crashed, stallMs, `made no progress for ${stallMs / 1000} s`);
      signal?.addEventListener("abort", onAbort);
      child.on("message", onReply).on("exit", onExit).send(request);
    });
  };

  return {
    load: (signal) => ask({ kind: "load", model }, signal),
    device: () => device,
    read: (bytes, options, signal) => ask({ kind: "read", bytes, options }, signal),
    annotate: (text, onProgress, signal) => ask({ kind: "annotate", text, model }, signal, onProgress),
    stop,
  };
}
