import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { naturalOrder } from "../text/names.ts";
import { messageOf, UserError } from "./errors.ts";

/** Files held in memory, by relative paths with forward slashes. */
export type Files = Map<string, Buffer>;

export const MB = 1024 * 1024;

/**
 * The time of every entry in a zip that we write, so that the same files give the same bytes, by which an export also
 * knows its own zips. Zips keep local time, so the bytes are the same in every time zone.
 */
export const ZIP_TIME = new Date(2000, 0, 1, 12);

const MAX_ENTRIES = 200_000;
const MAX_DEPTH = 16;

/**
 * Whether a name is one that systems, editors and package managers leave behind, such as `.DS_Store` or `__pycache__`.
 */
export function isJunk(name: string): boolean {
  return /^(\.|~\$)|^(__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini)$/i.test(name);
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

/** The names in a folder, without junk, in natural order. A missing folder has none. */
export function namesIn(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder) : [];
  return names.filter((name) => !isJunk(name)).sort(naturalOrder);
}

/** The files under a folder, without junk, as relative paths in natural order. Links are followed. */
export function filesUnder(root: string): string[] {
  const found: string[] = [];
  let entries = 0;
  const visit = (folder: string, depth: number): void => {
    if (depth > MAX_DEPTH) throw new UserError(`${root} has folders nested more than ${MAX_DEPTH} deep`);
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (++entries > MAX_ENTRIES) throw new UserError(`${root} holds more than ${MAX_ENTRIES} files`);
      if (isJunk(entry.name)) continue;
      const path = folder + entry.name;
      const kind = entry.isSymbolicLink() ? statOf(join(root, path)) : entry;
      if (kind?.isDirectory()) visit(`${path}/`, depth + 1);
      else if (kind?.isFile()) found.push(path);
    }
  };
  if (isFolder(root)) visit("", 0);
  return found.sort(naturalOrder);
}

/** A new, empty folder, which is deleted when the harness ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "judge-own-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Replaces a file in one step, so that a reader or a kill never meets half of it. */
export function writeWhole(path: string, content: string | Uint8Array, mode = 0o666): void {
  // A device or a link, such as /dev/stdout, is written to and never replaced.
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    writeNamed(path, path, content, mode);
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}.${process.pid}.part`);
  try {
    writeNamed(draft, path, content, mode);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** The system's error for a full disk names no file, so this one names the file that the user knows of. */
function writeNamed(path: string, knownPath: string, content: string | Uint8Array, mode: number): void {
  try {
    writeFileSync(path, content, { mode });
  } catch (error) {
    throw new UserError(`cannot write ${knownPath}: ${messageOf(error).replace(/, \w+( '.*')?$/s, "")}`);
  }
}
