import { decode, MAX_LINE, withinLimit, withoutBom } from "./text.ts";

const NOT_ASCII = /[\x80-\xff]/;

/** The lines of a text in UTF-8, UTF-16 or Windows-1252, each given as soon as its last byte has come. */
export function* decodeLines(chunks: Iterable<Buffer>): Generator<string> {
  let pending = "";
  let afterReturn = false;
  let number = 0;
  for (const chunk of withoutBom(chunks)) {
    // Latin-1 keeps one character for each byte, so the encoding can be settled line by line.
    const raw = chunk.toString("latin1", afterReturn && chunk[0] === 0x0a ? 1 : 0);
    if (chunk.length > 0) afterReturn = raw.endsWith("\r");
    const text = pending + raw;
    const plain = !NOT_ASCII.test(text);
    const lines = text.split(text.includes("\r") ? /\r\n?|\n/ : "\n");
    pending = lines.pop() ?? "";
    for (const line of lines) yield withinLimit(plain ? line : decode(line), ++number);
    // No character takes more than four bytes.
    if (pending.length > 4 * MAX_LINE) withinLimit(pending, number + 1);
  }
  if (pending !== "") yield withinLimit(decode(pending), number + 1);
}
