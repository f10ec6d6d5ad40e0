import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { decodeLines, decodeSaved, utf16Of } from "./saved.ts";

/** A stream holds back at most this many bytes while it waits for the end of a line. */
const MAX_HELD_BYTES = 1 << 20;
const PIECE_BYTES = 1 << 16;

let library: typeof import("iconv-lite") | undefined;

/** The text of a file, in any of the forms in which people save one. */
export function decodeText(saved: Uint8Array): string {
  return decodeSaved(saved, decodeAs);
}

/** What `decodeText` gives, as UTF-8. A file that is tidy already is returned as it is, with no copy. */
export function tidyBytes(bytes: Buffer): Buffer {
  if (isUtf8(bytes) && !bytes.includes("\r") && !bytes.subarray(0, 3).includes("\ufeff")) return bytes;
  // A large case decoded at once would take ten times its size in memory, so it is cut at line ends.
  const bom = /^(fffe|feff)/.test(bytes.toString("hex", 0, 2)) ? bytes.subarray(0, 2) : Buffer.alloc(0);
  const newline = Buffer.from({ fffe: "0a00", feff: "000a" }[bom.toString("hex")] ?? "0a", "hex");
  const pieces: Buffer[] = [];
  for (let start = bom.length; start < bytes.length; ) {
    const end = nextLineStart(bytes, start + PIECE_BYTES, newline);
    pieces.push(Buffer.from(decodeText(Buffer.concat([bom, bytes.subarray(start, end)]))));
    start = end;
  }
  return Buffer.concat(pieces);
}

/** In UTF-16 a newline counts only at an even offset. */
function nextLineStart(bytes: Buffer, from: number, newline: Buffer): number {
  let at = bytes.indexOf(newline, from);
  while (at > 0 && at % newline.length !== 0) at = bytes.indexOf(newline, at + 1);
  return at < 0 ? bytes.length : at + newline.length;
}

/** The same bytes, not a copy of them. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Takes the same encodings as `decodeText`, and gives each line as soon as it ends. Line ends stay as they are. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let start = Buffer.alloc(0);
  let held = Buffer.alloc(0);
  let utf16: { write(bytes: Buffer): string } | undefined;
  for await (const chunk of chunks) {
    start = Buffer.concat([start, chunk]).subarray(0, 2);
    const encoding = utf16Of(start);
    if (encoding) utf16 ??= iconv().getDecoder(encoding);
    held = Buffer.concat([held, chunk]);
    const ready = held.subarray(0, utf16 ? held.length : readyLength(held));
    held = held.subarray(ready.length);
    yield utf16 ? utf16.write(ready) : decodeLines(ready, decodeAs);
  }
  yield decodeLines(held, decodeAs);
}

/** How many bytes can be decoded now: those up to the last line end. A line too long to hold is cut where a UTF-8 character, of at most 4 bytes, begins. */
function readyLength(held: Buffer): number {
  const wholeLines = Math.max(held.lastIndexOf("\n"), held.lastIndexOf("\r")) + 1;
  if (held.length - wholeLines <= MAX_HELD_BYTES) return wholeLines;
  const lastCharacter = held.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0);
  return Math.max(lastCharacter, held.length - 4);
}

function decodeAs(bytes: Uint8Array, encoding: string): string {
  return iconv().decode(asBuffer(bytes), encoding);
}

/** Node 20's TextDecoder reads Windows-1252 as Latin-1. The library is loaded late because few files need it. */
function iconv(): typeof import("iconv-lite") {
  library ??= createRequire(import.meta.url)("iconv-lite") as typeof import("iconv-lite");
  return library;
}
