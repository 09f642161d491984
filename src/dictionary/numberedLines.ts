import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { InputError } from "../paper/errors.js";
import { shorten } from "../paper/span.js";

export interface NumberedLine {
  readonly number: number;
  readonly text: string;
}

export function brokenLine({ number, text }: NumberedLine, fault: string): InputError {
  return new InputError(
    "MALFORMED_DICTIONARY",
    `Line ${number} is broken: ${fault}. It reads ${JSON.stringify(shorten(text, 80))}.`,
  );
}

/** The lines of a UTF-8 stream. Some ontologies are too large for one string. */
export async function* numberedLines(bytes: ReadableStream<Uint8Array>): AsyncGenerator<NumberedLine> {
  const input = Readable.fromWeb(bytes.pipeThrough(new TextDecoderStream()));
  let number = 0;
  for await (const text of createInterface({ input, crlfDelay: Infinity })) {
    const line = { number: ++number, text };
    if (/[\0\ufffd]/.test(text)) throw brokenLine(line, "it is not UTF-8 text, so unpack the file or save it as UTF-8");
    yield line;
  }
}
