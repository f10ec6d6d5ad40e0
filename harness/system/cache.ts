import { createHash } from "node:crypto";
import { accessSync, constants, mkdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isFile, MB, namesIn, statOf, temporaryFolder, writeWhole } from "./files.ts";

const SEAL_LENGTH = 67;
/** The subfolders that are ours to prune. JUDGE_CACHE may name a folder that holds other things too. */
export const SHELVES = ["behaviours", "builds", "problems", "start"];
const DAY_MS = 86_400_000;
const MAX_DAYS = 30;
const MAX_BYTES = 512 * MB;

let folder: string | undefined;

/** Where builds are kept. It may be deleted at any time. Without a writable one, a temporary folder stands in. */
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

/** What `store` kept under this name. A file that is missing or damaged gives nothing, so its content is made again. */
export function recall(name: string): Buffer | undefined {
  const file = join(cacheFolder(), name);
  const bytes = isFile(file) ? readFileSync(file) : undefined;
  const content = bytes?.subarray(0, -SEAL_LENGTH);
  return content && bytes?.subarray(-SEAL_LENGTH).equals(sealOf(content)) ? content : undefined;
}

/** Returns the file's path. Where the cache is full, a temporary folder takes over; where that is full too, nothing is kept. */
export function store(name: string, content: Buffer): string | undefined {
  const sealed = Buffer.concat([content, sealOf(content)]);
  for (const place of [cacheFolder, temporaryFolder]) {
    try {
      folder = place();
      pruneDaily(folder);
      writeWhole(join(folder, name), sealed);
      return join(folder, name);
    } catch {
      // The work is only done again the next time.
    }
  }
  return undefined;
}

/** Drops what is older than a month, and then the oldest of what passes the cap on size. */
function pruneDaily(root: string): void {
  const stamp = join(root, ".pruned");
  if (Date.now() - (statOf(stamp)?.mtimeMs ?? 0) < DAY_MS) return;
  writeWhole(stamp, "");
  const paths = SHELVES.flatMap((shelf) => namesIn(join(root, shelf)).map((name) => join(root, shelf, name)));
  const files = paths.map((path) => ({ path, stats: statOf(path) }));
  let total = 0;
  for (const { path, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
    total += 512 * (stats?.blocks ?? 0);
    if (total > MAX_BYTES || Date.now() - (stats?.mtimeMs ?? 0) > MAX_DAYS * DAY_MS) rmSync(path, { force: true });
  }
}

/** A checksum in the form of a comment, so that a stored module still runs. */
function sealOf(content: Buffer): Buffer {
  return Buffer.from(`\n//${hashOf(content)}`);
}
