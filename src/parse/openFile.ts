import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { TextDecoder, getBOMEncoding } from "@exodus/bytes/encoding.js";
import { InputError, messageOf } from "../paper/errors.js";
import { checkLimit, overLimit, type Limits } from "../paper/limits.js";

const WAY_OUT = "Save the paper as PDF or plain text, or send its JATS XML.";

/* eslint-disable no-control-regex */
/** Files that people send by mistake, known by how they start. */
const UNREADABLE: [RegExp, string][] = [
  [/^PK\x03\x04/, `The file is a Word document or another zip archive. ${WAY_OUT}`],
  [/^\xd0\xcf\x11\xe0/, `The file is an old Word or other Office document. ${WAY_OUT}`],
  [/^\{\\rtf/, `The file is RTF. ${WAY_OUT}`],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*)/, "The file is an image. Run OCR on it and send the text."],
  [
    /^(?:\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|7z\xbc\xaf)|^[^]{257}ustar/,
    "The file is an archive. Unpack it and send the papers in it.",
  ],
];

const headOf = (bytes: Uint8Array): string => Buffer.from(bytes.subarray(0, 1024)).toString("latin1");

/** A PDF as its bytes, and anything else as text with LF line ends. Gzip is unpacked on the way. */
export async function openFile(input: Uint8Array | string, limits: Limits): Promise<Uint8Array | string> {
  checkLimit(limits, "fileBytes", Buffer.byteLength(input));
  if (typeof input === "string") return cleanText(input);
  const bytes = headOf(input).startsWith("\x1f\x8b") ? await unpack(input, limits) : input;
  const head = headOf(bytes);
  if (/^(?:\xef\xbb\xbf)?\s*%PDF-/.test(head)) return bytes;
  const refusal = UNREADABLE.find(([signature]) => signature.test(head));
  if (refusal) throw new InputError("UNKNOWN_FORMAT", refusal[1]);
  return cleanText(decode(bytes, head));
}

async function unpack(bytes: Uint8Array, limits: Limits): Promise<Uint8Array> {
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: limits.fileBytes, chunkSize: 1 << 20 });
  } catch (error) {
    if (error instanceof RangeError) throw overLimit(limits, "fileBytes");
    throw new InputError("MALFORMED_GZIP", `The gzip data is broken (${messageOf(error)}). Download the file again.`);
  }
}

function decode(bytes: Uint8Array, head: string): string {
  const encoding = getBOMEncoding(bytes) ?? /^\s*<\?xml[^>]*encoding=["']([\w.:-]+)/.exec(head)?.[1] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (head.includes("\0") && !getBOMEncoding(bytes)) throw notText();
    throw new InputError(
      "UNDECODABLE_TEXT",
      `The file cannot be read as ${encoding.toUpperCase()}. Save it again as UTF-8.`,
    );
  }
}

function notText(): InputError {
  return new InputError(
    "UNKNOWN_FORMAT",
    "The file is binary, or is UTF-16 without a byte-order mark. Send UTF-8 text, XML or a PDF.",
  );
}

function cleanText(text: string): string {
  if (text.includes("\0")) throw notText();
  if (!text.isWellFormed()) {
    throw new InputError(
      "UNDECODABLE_TEXT",
      "The text holds half of a surrogate pair. Send it whole, or send the file's bytes.",
    );
  }
  return text.replace(/^\ufeff+/, "").replace(/\r{1,2}\n|\r/g, "\n");
}
