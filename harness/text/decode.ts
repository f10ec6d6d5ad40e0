import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { tidyLineEnds } from "./output.ts";

const UTF16_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
/** A stream holds back at most this many bytes while it waits for the end of a line. */
const MOST_HELD = 1 << 20;

let library: typeof import("iconv-lite") | undefined;

/**
 * The text of a file as people save it: UTF-8 or UTF-16 with a BOM, or else line by line UTF-8 or Windows-1252.
 * The result has LF line ends and no BOM.
 */
export function decodeText(bytes: Buffer): string {
  const utf16 = UTF16_MARKS[bytes.toString("hex", 0, 2)];
  return tidyLineEnds(utf16 ? iconv().decode(bytes, utf16) : decodeLines(bytes));
}

/** Takes the same encodings as `decodeText`, and gives each line as soon as it ends. Line ends stay as they are. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let start = Buffer.alloc(0);
  let held = Buffer.alloc(0);
  let utf16: { write(bytes: Buffer): string } | undefined;
  for await (const chunk of chunks) {
    start = Buffer.concat([start, chunk]).subarray(0, 2);
    const encoding = UTF16_MARKS[start.toString("hex")];
    if (encoding) utf16 ??= iconv().getDecoder(encoding);
    held = Buffer.concat([held, chunk]);
    const ready = held.subarray(0, utf16 ? held.length : readyLength(held));
    held = held.subarray(ready.length);
    yield utf16 ? utf16.write(ready) : decodeLines(ready);
  }
  yield decodeLines(held);
}

/** Up to the last line end. A line too long to hold is cut where a UTF-8 character, of at most 4 bytes, begins. */
function readyLength(held: Buffer): number {
  const wholeLines = Math.max(held.lastIndexOf("\n"), held.lastIndexOf("\r")) + 1;
  if (held.length - wholeLines <= MOST_HELD) return wholeLines;
  const lastCharacter = held.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0);
  return Math.max(lastCharacter, held.length - 4);
}

function decodeLines(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const raw = bytes.toString("latin1").replace(/^\xef\xbb\xbf/, "");
  return raw.replace(/[^\r\n]+/g, (text) => {
    const line = Buffer.from(text, "latin1");
    return isUtf8(line) ? line.toString() : iconv().decode(line, "windows-1252");
  });
}

/** Node 20's TextDecoder reads Windows-1252 as Latin-1. The library is loaded late because few files need it. */
function iconv(): typeof import("iconv-lite") {
  library ??= createRequire(import.meta.url)("iconv-lite") as typeof import("iconv-lite");
  return library;
}
