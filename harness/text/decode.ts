import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

/**
 * The text of a file as people save it: UTF-8 or UTF-16 with a BOM, or else line by line UTF-8 or Windows-1252.
 * The result has LF line ends and no BOM.
 */
export function decodeText(bytes: Buffer): string {
  return tidyLineEnds(decode(bytes));
}

export function tidyLineEnds(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le");
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (isUtf8(bytes)) return bytes.toString();
  // Node 20's TextDecoder reads Windows-1252 as Latin-1. The library is loaded late because few files need it.
  const iconv: typeof import("iconv-lite") = createRequire(import.meta.url)("iconv-lite");
  return bytes
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "")
    .replace(/[^\r\n]+/g, (raw) => {
      const line = Buffer.from(raw, "latin1");
      return isUtf8(line) ? line.toString() : iconv.decode(line, "windows-1252");
    });
}
