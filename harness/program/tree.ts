import { opendirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { remember } from "../system/collections.ts";
import { type Files, isJunk, MB } from "../system/files.ts";
import { decodeText } from "../text/decode.ts";

export const MAX_SOURCE_MB = 4;
export const MAX_SOURCE_FILES = 1000;

/** Somewhere to read a program's files from: the disk, or a student's archive. Paths have forward slashes. */
export interface FileTree {
  /** Undefined for a file that cannot be read, or is too large to be a program's. */
  read(path: string): Buffer | undefined;
  /** The paths of what lies directly in a folder. Those of folders end in a slash. The reading may stop at `enough`. */
  list(folder: string, enough?: number): string[];
}

export const DISK: FileTree = {
  read(path) {
    try {
      const stats = statSync(path);
      return stats.isFile() && stats.size <= MAX_SOURCE_MB * MB ? readFileSync(path) : undefined;
    } catch {
      return undefined;
    }
  },
  list(folder, enough = Infinity) {
    try {
      const start = posix.join(folder, "/");
      const paths: string[] = [];
      const opened = opendirSync(folder);
      for (let entry = opened.readSync(); entry && paths.length < enough; entry = opened.readSync()) {
        if (!isJunk(entry.name)) paths.push(start + entry.name + (entry.isDirectory() ? "/" : ""));
      }
      opened.closeSync();
      return paths.sort();
    } catch {
      return [];
    }
  },
};

export function fileTreeOf(files: Files): FileTree {
  const folders = new Map<string, Set<string>>();
  for (const file of [...files.keys()].sort()) {
    for (let path = file; path !== "./"; path = `${posix.dirname(path)}/`) {
      remember(folders, posix.dirname(path), () => new Set()).add(path);
    }
  }
  return { read: (path) => files.get(path), list: (folder) => [...(folders.get(posix.join(folder, ".")) ?? [])] };
}

export function textOf(tree: FileTree, path: string): string {
  return decodeText(tree.read(path) ?? Buffer.alloc(0));
}
