import { decode, MAX_LINE, withinLimit, withoutBom } from "./text.ts";

const [TAB, LF, CR, SPACE] = [9, 10, 13, 32];

/**
 * A place in the input, whose whole line is always in `bytes`. Valid input is ASCII, so values are read straight from
 * the bytes: making a string of each line would take twice as long.
 */
export interface Cursor {
  chunks: Iterator<Buffer>;
  bytes: Buffer;
  at: number;
  lineStart: number;
  lineNumber: number;
  /** Where the last whole line in `bytes` ends. */
  wholeEnd: number;
}

/** The cursor starts at the end of an imaginary line 0. */
export function openInput(chunks: Iterable<Buffer>): Cursor {
  return { chunks: withoutBom(chunks), bytes: Buffer.from([LF]), at: 0, lineStart: 0, lineNumber: 0, wholeEnd: 1 };
}

/** Moves to the next word of this line, if it has one. */
export function findWord(cursor: Cursor): boolean {
  let byte = cursor.bytes[cursor.at];
  while (byte === SPACE || byte === TAB) byte = cursor.bytes[++cursor.at];
  return byte !== LF && byte !== CR;
}

/** Moves to the next word, on whatever line. False at the end of the input. */
export function nextWord(cursor: Cursor): boolean {
  while (!findWord(cursor)) {
    checkLength(cursor);
    const afterReturn = cursor.bytes[cursor.at++] === CR;
    if (cursor.at === cursor.wholeEnd && !refill(cursor)) {
      cursor.lineNumber++;
      return false;
    }
    cursor.lineStart = cursor.at;
    if (!(afterReturn && cursor.bytes[cursor.at] === LF)) cursor.lineNumber++;
  }
  return true;
}

export function endsWord(byte: number | undefined): boolean {
  return byte === SPACE || byte === LF || byte === CR || byte === TAB;
}

/** The line from `start` on, as text. */
export function textFrom({ bytes, wholeEnd, lineNumber }: Cursor, start: number): string {
  const [line = ""] = bytes.toString("latin1", start, Math.min(wholeEnd, start + 5 * MAX_LINE)).split(/[\r\n]/, 1);
  return withinLimit(decode(line), lineNumber);
}

function checkLength(cursor: Cursor): void {
  if (cursor.at - cursor.lineStart > MAX_LINE) textFrom(cursor, cursor.lineStart);
}

/** Reads on until there is another whole line. */
function refill(cursor: Cursor): boolean {
  let bytes = cursor.bytes.subarray(cursor.at);
  let wholeEnd = 0;
  while (wholeEnd === 0) {
    // No character takes more than four bytes.
    if (bytes.length > 4 * MAX_LINE) withinLimit(bytes.toString("latin1"), cursor.lineNumber + 1);
    const next = cursor.chunks.next();
    if (next.done && bytes.length === 0) return false;
    bytes = Buffer.concat([bytes, next.done ? Buffer.from([LF]) : next.value]);
    wholeEnd = Math.max(bytes.lastIndexOf(LF), bytes.lastIndexOf(CR)) + 1;
  }
  Object.assign(cursor, { bytes, at: 0, wholeEnd });
  return true;
}
