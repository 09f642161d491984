import { readdir, readFile, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { InputError, messageOf } from "../paper/errors.js";
import { checkLimit, type Limits } from "../paper/limits.js";

export interface Input {
  readonly name: string;
  /** If not, it may be an identifier. */
  readonly isFile: boolean;
}

/** Hidden files, and what Office and Windows leave in folders. */
const LITTER = /^(?:\.|~\$|Thumbs\.db$|desktop\.ini$|__MACOSX$)/;

/** Replaces each folder with the files under it, in order. */
export async function expandInputs(names: readonly string[]): Promise<Input[]> {
  const expanded: Input[][] = [];
  for (const name of names) {
    const found = await stat(name).catch(() => undefined);
    if (!found?.isDirectory()) {
      expanded.push([{ name, isFile: found !== undefined }]);
      continue;
    }
    const paths = (await readdir(name, { recursive: true })).filter(
      (path) => !path.split(sep).some((part) => LITTER.test(part)),
    );
    const files: Input[] = [];
    for (const path of paths.sort().map((one) => join(name, one))) {
      // A dangling link stays in, to be reported as unreadable.
      if (
        await stat(path).then(
          (entry) => entry.isFile(),
          () => true,
        )
      )
        files.push({ name: path, isFile: true });
    }
    if (files.length === 0) throw new InputError("EMPTY_TEXT", `The folder ${name} has no files.`);
    expanded.push(files);
  }
  return expanded.flat();
}

/** Reads a file, and refuses one over the limit without reading it. */
export async function readInput(path: string, limits: Limits): Promise<Buffer> {
  try {
    checkLimit(limits, "fileBytes", (await stat(path)).size);
    return await readFile(path);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("NOT_FOUND", `The file cannot be read (${messageOf(error).split(",")[0] ?? ""}).`);
  }
}
