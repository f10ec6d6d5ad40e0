import { isUtf8 } from "node:buffer";
import { createReadStream, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import iconv from "iconv-lite";
import yauzl from "yauzl";
import { messageOf, UserError } from "./errors.ts";
import { MB } from "./files.ts";

/** An entry of a zip or of a folder. Nothing is ever unpacked to the disk: a path is only a name. */
export interface Item {
  /** The path as it was stored, but in NFC and with forward slashes. */
  path: string;
  kind: "file" | "folder" | "link";
  /** Why a folder cannot be listed. */
  fault?: string;
  /** The declared size in bytes. `read` never gives more than this. */
  size: number;
  read(): Promise<Buffer>;
}

export interface Archive {
  items: Item[];
  close(): void;
}

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;
const OPTIONS = { lazyEntries: true, autoClose: false, decodeStrings: false };
const END_RECORD = { signature: "PK\x05\x06", size: 22 };
const ZIP64_LOCATOR = { signature: "PK\x06\x07", size: 20 };
/** How far from its last byte a zip's end is sought. */
const TAIL_BYTES = MB;

export async function openZip(source: string | Buffer, maxEntries: number): Promise<Archive> {
  const whole = await withoutTrailingBytes(source);
  const opening =
    typeof whole === "string" ? yauzl.openPromise(whole, OPTIONS) : yauzl.fromBufferPromise(whole, OPTIONS);
  const zip = await opening.catch((error: unknown) => {
    const hasNoEnd = /end of central directory/i.test(messageOf(error));
    throw hasNoEnd ? new Error("it is another kind of file, or was cut short") : error;
  });
  const items: Item[] = [];
  try {
    if (zip.entryCount > maxEntries) throw new UserError(`it has more than ${maxEntries} entries`);
    for await (const entry of zip.eachEntry()) items.push(itemOf(zip, entry));
  } catch (error) {
    zip.close();
    throw error;
  }
  return { items, close: () => zip.close() };
}

/**
 * Decodes a name as UTF-8 if it is valid, and otherwise in the code page that Windows uses for zips in Brazil and
 * Portugal.
 */
export function decodeName(bytes: Buffer): string {
  return (isUtf8(bytes) ? bytes.toString() : iconv.decode(bytes, "cp850")).normalize("NFC");
}

function itemOf(zip: yauzl.ZipFile, entry: yauzl.Entry): Item {
  const path = decodeName(nameBytes(entry)).replaceAll("\\", "/");
  const isLink = ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000;
  return {
    path,
    kind: isLink ? "link" : path.endsWith("/") ? "folder" : "file",
    size: entry.uncompressedSize,
    async read() {
      if (entry.isEncrypted()) throw new Error("it is protected by a password");
      // yauzl fails the stream as soon as it passes the declared size, but it does not check the content.
      const bytes = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(bytes) !== entry.crc32) throw new Error("it is damaged: its checksum does not match");
      return bytes;
    },
  };
}

function nameBytes({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): Buffer {
  const field = extraFields.find(({ id }) => id === UNICODE_PATH_FIELD)?.data;
  // The field holds a version, the checksum of the name that it stands for, and then the name in UTF-8.
  const isFieldCurrent = field && field.length > 5 && field.readUInt32LE(1) === crc32(fileNameRaw);
  return isFieldCurrent && !(generalPurposeBitFlag & UTF8_FLAG) ? field.subarray(5) : fileNameRaw;
}

/**
 * Cuts off the newline or padding that web servers and mail programs leave after a zip. Other readers ignore it, but
 * yauzl does not. A file with no such bytes is not read into memory.
 */
export async function withoutTrailingBytes(source: string | Buffer): Promise<string | Buffer> {
  const size = typeof source === "string" ? statSync(source).size : source.length;
  const part = async (start: number, end: number): Promise<Buffer> =>
    typeof source === "string"
      ? buffer(createReadStream(source, { start, end: end - 1 }))
      : source.subarray(start, end);
  if (size < END_RECORD.size) return source;
  const start = Math.max(0, size - TAIL_BYTES);
  const end = endOfZip(await part(start, size), start);
  return end !== undefined && end < size ? part(0, end) : source;
}

/**
 * The offset at which the zip ends. Its end record is the one that directly follows the directory that it describes,
 * which is not so for the record of a zip stored inside this one.
 */
function endOfZip(tail: Buffer, start: number): number | undefined {
  const text = tail.toString("latin1");
  const positions = Array.from(text.matchAll(new RegExp(END_RECORD.signature, "g")), ({ index }) => index);
  const record = positions.findLast((at) => {
    if (at + END_RECORD.size > tail.length) return false;
    const [directorySize, directoryStart] = [tail.readUInt32LE(at + 12), tail.readUInt32LE(at + 16)];
    return (
      directoryStart + directorySize === start + at || text.startsWith(ZIP64_LOCATOR.signature, at - ZIP64_LOCATOR.size)
    );
  });
  if (record === undefined) return undefined;
  const commentSize = tail.readUInt16LE(record + 20);
  return start + record + END_RECORD.size + commentSize;
}
