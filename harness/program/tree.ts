import { opendirSync, readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { remember } from "../system/collections.ts";
import { type Files, isJunk, MB } from "../system/files.ts";
import { isUnder } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";

export const MAX_SOURCE_MB = 4;
export const MAX_SOURCE_FILES = 1000;

/** Somewhere to read a program's files from: the disk, or a student's archive. Paths have forward slashes. */
export interface FileTree {
  /** A file's bytes, or undefined if it cannot be read or is too large to be a program's. */
  read(path: string): Buffer | undefined;
  /** The paths directly in a folder, with a slash after a folder's. The list may stop at `enough` paths. */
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
  return listedTree([...files.keys()], (path) => files.get(path));
}

/** A tree that holds only these files, by their relative paths. */
export function listedTree(files: string[], read: FileTree["read"]): FileTree {
  const folders = new Map<string, Set<string>>();
  for (const file of files.toSorted()) {
    for (let path = file; path !== "./"; path = `${posix.dirname(path)}/`) {
      remember(folders, posix.dirname(path), () => new Set()).add(path);
    }
  }
  const listed = new Set(files);
  return {
    read: (path) => (listed.has(path) ? read(path) : undefined),
    list: (folder) => [...(folders.get(posix.join(folder, ".")) ?? [])],
  };
}

/** The disk, with `tree` in the place of the folder at `diskPath`. */
export function mountOnDisk(tree: FileTree, diskPath: string): FileTree {
  const isMounted = (path: string): boolean => isUnder(posix.join(path, "/"), diskPath);
  const inTree = (path: string): string => posix.relative(diskPath, path);
  return {
    read: (path) => (isMounted(path) ? tree.read(inTree(path)) : DISK.read(path)),
    list(folder, enough) {
      if (!isMounted(folder)) return DISK.list(folder, enough);
      return tree.list(inTree(folder)).map((path) => posix.join(diskPath, path));
    },
  };
}

export function textOf(tree: FileTree, path: string): string {
  return decodeText(tree.read(path) ?? Buffer.alloc(0));
}
