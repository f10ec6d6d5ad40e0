// Reading the bytes that a program printed. Files that people saved are read by decode.ts.

const STRICT_UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
/** The smallest code point that UTF-8 writes with this many bytes. */
const SMALLEST_CODE_POINT = [0, 0, 0x80, 0x800, 0x10000];
/** `String.fromCodePoint` takes only so many arguments. */
const PIECE_LENGTH = 8192;

/** A program's output as text. A byte that is not UTF-8 becomes a lone surrogate, which equals no real character. */
export function decodeOutput(bytes: Uint8Array): string {
  return strictUtf8(bytes) ?? decodeWithStrayBytes(bytes);
}

/** Gives nothing for bytes that are not UTF-8. */
export function strictUtf8(bytes: Uint8Array): string | undefined {
  try {
    return STRICT_UTF8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** The text with LF line ends and no BOM. */
export function tidyLineEnds(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** What a process printed, without the path of its scratch folder and without Node's own stack frames. */
export function cleanToolOutput(bytes: Uint8Array): string {
  const nodeNoise = /^ +at .{0,200}node:internal.*\r?\n|^Node\.js v.*\r?\n/gm;
  const scratch = /(?:(?:\/[\w.-]+){0,8}\/judge-\w{6}|\/scratch)\/\w+\/(?:\.\/)?/g;
  const windowsScratch = /[A-Za-z]:(?:\\[^\\\n"]{1,80}){0,12}\\judge-\w{6}\\\w+\\(?:\.[\\/])?/g;
  return decodeOutput(bytes).replace(nodeNoise, "").replace(scratch, "").replace(windowsScratch, "").trimEnd();
}

/** Compares four bytes at a time, because an output may have tens of megabytes. */
export function areSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  const { length } = one;
  if (length !== other.length) return false;
  const oneView = new DataView(one.buffer, one.byteOffset, length);
  const otherView = new DataView(other.buffer, other.byteOffset, length);
  let at = 0;
  while (at + 4 <= length && oneView.getInt32(at, true) === otherView.getInt32(at, true)) at += 4;
  while (at < length && one[at] === other[at]) at++;
  return at === length;
}

export function joinBytes(chunks: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

function decodeWithStrayBytes(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; ) {
    const codePoints: number[] = [];
    while (at < bytes.length && codePoints.length < PIECE_LENGTH) {
      const byte = bytes[at] as number;
      const length = byte < 0x80 ? 1 : Math.clz32(~(byte << 24));
      const codePoint = byte < 0x80 ? byte : readSequence(bytes, at, length);
      codePoints.push(codePoint ?? 0xdc00 + byte);
      at += codePoint === undefined ? 1 : length;
    }
    pieces.push(String.fromCodePoint(...codePoints));
  }
  return pieces.join("");
}

/** The code point that `length` bytes spell in UTF-8, or undefined if they spell none. */
function readSequence(bytes: Uint8Array, start: number, length: number): number | undefined {
  if (length < 2 || length > 4) return undefined;
  let codePoint = (bytes[start] as number) & (0x7f >> length);
  for (let at = start + 1; at < start + length; at++) {
    const byte = bytes[at] ?? 0;
    if ((byte & 0xc0) !== 0x80) return undefined;
    codePoint = (codePoint << 6) | (byte & 0x3f);
  }
  const isOverlong = codePoint < (SMALLEST_CODE_POINT[length] as number);
  const isSurrogate = codePoint >= 0xd800 && codePoint <= 0xdfff;
  return isOverlong || isSurrogate || codePoint > 0x10ffff ? undefined : codePoint;
}
