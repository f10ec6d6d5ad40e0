import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { unzipSync, type Zippable, zipSync } from "fflate";
import { EXPORT_RECORDS } from "../problem/cases.ts";
import { hashOf } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, isFile, isFolder, writeWhole, ZIP_TIME } from "../system/files.ts";
import { isWithin } from "../system/paths.ts";
import { readFirstBytes } from "../system/tools.ts";

export interface Contents {
  files: Map<string, Buffer | string>;
  /** The format forbids hidden files, so the record of the export's files gets a visible name. */
  noDotFiles?: boolean;
}

/** `ZIP_TIME` as a zip's header stores it. A zip that starts with another date is not one of our exports. */
const STORED_TIME = "\x00\x60\x21\x28";
const UNIX = 3;

function isZip(out: string): boolean {
  return /\.(zip|kpp)$/i.test(out);
}

/** Replaces only what an earlier export wrote and nobody has edited. Returns the other files that the folder holds. */
export function writeExport(contents: Contents, out: string): string[] {
  if (!isZip(out)) return writeFolder(contents, out);
  if (existsSync(out) && !isUntouchedZip(out)) {
    throw new UserError(`${out} exists and is not an earlier export, or has been edited; name another file`);
  }
  writeWhole(out, zipOf([...contents.files]));
  return [];
}

export function writeFiles({ files }: Contents, folder: string): void {
  for (const [name, content] of files) writeWhole(join(folder, name), content, modeOf(Buffer.from(content)));
}

function writeFolder(contents: Contents, out: string): string[] {
  if (existsSync(out) && !isFolder(out)) throw new UserError(`${out} is a file; name a new folder`);
  const oldHashes = readRecord(out);
  const newHashes = new Map(Array.from(contents.files, ([name, content]) => [name, hashOf(content)]));
  const records = Object.values(EXPORT_RECORDS);
  const exported = new Set([...oldHashes.keys(), ...newHashes.keys()]);
  const otherFiles = filesUnder(out).filter((name) => !exported.has(name) && !records.includes(name));
  if (oldHashes.size === 0 && otherFiles.length > 0) {
    throw new UserError(`${out} holds other files; name a new folder, or delete that one first`);
  }
  for (const name of exported) {
    const path = join(out, name);
    const entry = lstatSync(path, { throwIfNoEntry: false });
    if (!entry) continue;
    const hash = entry.isFile() ? hashOf(readFileSync(path)) : "";
    if (hash === oldHashes.get(name) || hash === newHashes.get(name)) continue;
    throw new UserError(`${path} has been edited, or is not from an export; move it away, or name a new folder`);
  }
  for (const name of oldHashes.keys()) if (!newHashes.has(name)) remove(out, name);
  writeFiles(contents, out);
  const record = contents.noDotFiles ? EXPORT_RECORDS.plain : EXPORT_RECORDS.hidden;
  const lines = Array.from(newHashes, ([name, hash]) => `${hash}  ${name}\n`);
  writeWhole(join(out, record), lines.join(""));
  if (oldHashes.size > 0) for (const name of records) if (name !== record) rmSync(join(out, name), { force: true });
  return otherFiles;
}

/** The hash of each file that an earlier export wrote in the folder. */
function readRecord(folder: string): Map<string, string> {
  const file = Object.values(EXPORT_RECORDS)
    .map((name) => join(folder, name))
    .find(isFile);
  const lines = (file ? readFileSync(file, "utf8") : "").matchAll(/^(\w+) {2}(.+)$/gm);
  const entries = Array.from(lines, ([, hash = "", name = ""]): [string, string] => [name, hash]);
  return new Map(entries.filter(([name]) => isWithin(resolve(folder, name), resolve(folder))));
}

/** Deletes a file, and the folders that this leaves empty. */
function remove(root: string, name: string): void {
  rmSync(join(root, name), { force: true });
  for (let folder = dirname(name); folder !== "."; folder = dirname(folder)) {
    const path = join(root, folder);
    if (isFolder(path) && readdirSync(path).length === 0) rmdirSync(path);
  }
}

/** No other program writes a zip exactly as we do, so one that comes out the same when made again is ours. */
function isUntouchedZip(path: string): boolean {
  if (!isFile(path) || readFirstBytes(path).slice(10, 14) !== STORED_TIME) return false;
  const bytes = readFileSync(path);
  try {
    return bytes.equals(zipOf(Object.entries(unzipSync(bytes))));
  } catch {
    return false;
  }
}

function zipOf(files: [string, Uint8Array | string][]): Uint8Array {
  const entries: Zippable = {};
  for (const [name, content] of files.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const bytes = Buffer.from(content);
    entries[name] = [bytes, { os: UNIX, attrs: (0o100000 | modeOf(bytes)) << 16 }];
  }
  return zipSync(entries, { mtime: ZIP_TIME });
}

/** Scripts and ELF programs are executable. */
function modeOf(bytes: Buffer): number {
  return ["#!/", "\x7fEL"].includes(bytes.toString("latin1", 0, 3)) ? 0o755 : 0o644;
}
