import { createHash } from "node:crypto";
import { accessSync, constants, mkdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isFile, MB, namesIn, statOf, temporaryFolder, writeWhole } from "./files.ts";

const CHECKSUM_LENGTH = 67;
/** The subfolders that are ours to prune. JUDGE_CACHE may name a folder that holds other things too. */
export const CACHE_SUBFOLDERS = ["behaviours", "builds", "problems", "start"];
const DAY_MS = 86_400_000;
const MAX_DAYS = 30;
const MAX_BYTES = 512 * MB;

let folder: string | undefined;

/**
 * The folder where builds are kept, which may be deleted at any time. If it cannot be written, a temporary folder
 * stands in.
 */
export function cacheFolder(): string {
  if (folder) return folder;
  try {
    const { JUDGE_CACHE, XDG_CACHE_HOME } = process.env;
    folder = resolve(JUDGE_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "stdio-judge"));
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch {
    folder = temporaryFolder();
  }
  return folder;
}

/** SHA-256 of a list of parts. Moving a byte from one part to the next changes it. */
export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${Buffer.byteLength(part)}:`).update(part);
  return hash.digest("hex");
}

/**
 * Reads what `writeCached` stored under this name. A missing or damaged file gives undefined, so its content is made
 * again.
 */
export function readCached(name: string): Buffer | undefined {
  const file = join(cacheFolder(), name);
  const bytes = isFile(file) ? readFileSync(file) : undefined;
  const content = bytes?.subarray(0, -CHECKSUM_LENGTH);
  return content && bytes?.subarray(-CHECKSUM_LENGTH).equals(checksumOf(content)) ? content : undefined;
}

/**
 * Stores content and returns its path. If the cache is full, a temporary folder takes over. If that is full too,
 * nothing is stored.
 */
export function writeCached(name: string, content: Buffer): string | undefined {
  const withChecksum = Buffer.concat([content, checksumOf(content)]);
  for (const findFolder of [cacheFolder, temporaryFolder]) {
    try {
      folder = findFolder();
      pruneDaily(folder);
      writeWhole(join(folder, name), withChecksum);
      return join(folder, name);
    } catch {
      // A failed write only means that the work is done again the next time.
    }
  }
  return undefined;
}

/** Drops what is older than a month, and then the oldest of what passes the cap on size. */
function pruneDaily(root: string): void {
  const stamp = join(root, ".pruned");
  if (Date.now() - (statOf(stamp)?.mtimeMs ?? 0) < DAY_MS) return;
  writeWhole(stamp, "");
  const paths = CACHE_SUBFOLDERS.flatMap((subfolder) =>
    namesIn(join(root, subfolder)).map((name) => join(root, subfolder, name)),
  );
  const files = paths.map((path) => ({ path, stats: statOf(path) }));
  let total = 0;
  for (const { path, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
    total += 512 * (stats?.blocks ?? 0);
    if (total > MAX_BYTES || Date.now() - (stats?.mtimeMs ?? 0) > MAX_DAYS * DAY_MS) rmSync(path, { force: true });
  }
}

/** A checksum in the form of a comment, so that a stored module still runs. */
function checksumOf(content: Buffer): Buffer {
  return Buffer.from(`\n//${hashOf(content)}`);
}
