import { createReadStream, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { MB } from "./files.ts";

const END_RECORD = { mark: "PK\x05\x06", size: 22 };
const ZIP64_LOCATOR = { mark: "PK\x06\x07", size: 20 };
/** How far from its last byte a zip's end is sought. */
const TAIL = MB;

/**
 * Web servers and mail programs leave a newline or some padding after a zip. Other readers pass over it, and yauzl
 * does not. A file with no such bytes stays on the disk.
 */
export async function withoutTrailingBytes(source: string | Buffer): Promise<string | Buffer> {
  const size = typeof source === "string" ? statSync(source).size : source.length;
  const part = async (start: number, end: number): Promise<Buffer> =>
    typeof source === "string"
      ? buffer(createReadStream(source, { start, end: end - 1 }))
      : source.subarray(start, end);
  if (size < END_RECORD.size) return source;
  const start = Math.max(0, size - TAIL);
  const end = endOfZip(await part(start, size), start);
  return end !== undefined && end < size ? part(0, end) : source;
}

/** The end record follows the directory that it describes. That of a zip inside this one gives another place. */
function endOfZip(tail: Buffer, start: number): number | undefined {
  const text = tail.toString("latin1");
  const places = Array.from(text.matchAll(new RegExp(END_RECORD.mark, "g")), ({ index }) => index);
  const record = places.findLast((at) => {
    if (at + END_RECORD.size > tail.length) return false;
    const [directorySize, directoryStart] = [tail.readUInt32LE(at + 12), tail.readUInt32LE(at + 16)];
    return (
      directoryStart + directorySize === start + at || text.startsWith(ZIP64_LOCATOR.mark, at - ZIP64_LOCATOR.size)
    );
  });
  if (record === undefined) return undefined;
  const commentSize = tail.readUInt16LE(record + 20);
  return start + record + END_RECORD.size + commentSize;
}
