import { StringDecoder } from "node:string_decoder";

export const MAX_LINE = 10_000;
/** Bytes 0x80 to 0x9f of Windows-1252. The rest of that code page equals Latin-1. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

export class InputError extends Error {}

export function badInput(place: string, found: string, expected: string): InputError {
  return new InputError(`${place}: found ${found}, expected ${expected}`);
}

/** A piece of the input that is safe to put in a one-line message. */
export function quote(text: string): string {
  const characters = Array.from(text);
  const short = characters.length > 40 ? `${characters.slice(0, 40).join("")}…` : text;
  return `"${short.replace(/(?! )[\p{C}\p{Z}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`)}"`;
}

export function withinLimit(line: string, number: number): string {
  if (line.length <= MAX_LINE || Array.from(line).length <= MAX_LINE) return line;
  throw badInput(`line ${number}`, "a very long line", `at most ${MAX_LINE} characters`);
}

/** One line, given as a character for each byte: UTF-8 if it is valid, and else Windows-1252. */
export function decode(raw: string): string {
  const bytes = Buffer.from(raw, "latin1");
  const utf8 = bytes.toString();
  if (Buffer.from(utf8).equals(bytes)) return utf8;
  return raw.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80));
}

/** Drops a byte order mark, and turns UTF-16 into UTF-8. */
export function* withoutBom(chunks: Iterable<Buffer>): Generator<Buffer> {
  const utf16 = new StringDecoder("utf16le");
  let held: Buffer = Buffer.alloc(0);
  let mark: string | undefined;
  for (const chunk of chunks) {
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    if (mark === undefined) {
      const start = held.toString("hex", 0, 3);
      if (["", "ff", "fe", "ef", "efbb"].includes(start)) continue;
      mark = /^(fffe|feff|efbbbf)?/.exec(start)?.[0] ?? "";
      held = held.subarray(mark.length / 2);
    }
    const wide = mark === "fffe" || mark === "feff";
    const ready = held.subarray(0, wide ? held.length - (held.length % 2) : held.length);
    held = held.subarray(ready.length);
    yield wide ? Buffer.from(utf16.write(mark === "feff" ? Buffer.from(ready).swap16() : ready)) : ready;
  }
  yield held;
}
