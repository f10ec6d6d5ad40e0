import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import iconv from "iconv-lite";
import yauzl from "yauzl";
import { messageOf, UserError } from "./errors.ts";
import { withoutTrailingBytes } from "./zip-end.ts";

/** An entry of a zip or of a folder. Nothing is ever unpacked to the disk: a path is only a name. */
export interface Item {
  /** As it was stored, but in NFC and with forward slashes. */
  path: string;
  kind: "file" | "folder" | "link";
  /** Why a folder cannot be listed. */
  fault?: string;
  /** Reading never gives more than this. */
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

/** Strict UTF-8, else the code page that Windows uses for zips in Brazil and Portugal. */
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
  const fieldHolds = field && field.length > 5 && field.readUInt32LE(1) === crc32(fileNameRaw);
  return fieldHolds && !(generalPurposeBitFlag & UTF8_FLAG) ? field.subarray(5) : fileNameRaw;
}
