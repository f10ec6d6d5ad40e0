// The encodings in which people save a text. Free of Node: the caller supplies the decoder for all but UTF-8.
import { strictUtf8, tidyLineEnds } from "./output.ts";

type Decode = (bytes: Uint8Array, encoding: string) => string;

const UTF8_BOM = "239,187,191";
const LINE_ENDS = [0x0a, 0x0d];

/** Reads UTF-8, or UTF-16 with a BOM, or else each line as UTF-8 or Windows-1252. The result has LF line ends and no BOM. */
export function decodeSaved(bytes: Uint8Array, decode: Decode): string {
  const utf16 = utf16Of(bytes);
  return tidyLineEnds(utf16 ? decode(bytes, utf16) : decodeLines(bytes, decode));
}

/** The form of UTF-16 that a BOM announces, if there is one. */
export function utf16Of(bytes: Uint8Array): string | undefined {
  return { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
}

export function decodeLines(bytes: Uint8Array, decode: Decode): string {
  const whole = strictUtf8(bytes);
  if (whole !== undefined) return whole;
  const lines: string[] = [];
  let start = bytes.subarray(0, 3).join() === UTF8_BOM ? 3 : 0;
  for (let at = start; at < bytes.length; at++) {
    if (!LINE_ENDS.includes(bytes[at] as number) && at + 1 < bytes.length) continue;
    const line = bytes.subarray(start, at + 1);
    lines.push(strictUtf8(line) ?? decode(line, "windows-1252"));
    start = at + 1;
  }
  return lines.join("");
}
