import { posix } from "node:path";
import type { Files } from "../system/files.ts";
import { MB } from "../system/files.ts";
import { isUnder } from "../system/paths.ts";
import { isCompiled } from "./kinds.ts";
import type { FileTree } from "./tree.ts";

/** The files that a program may read while it runs. `folder` and `paths` are paths of the tree. */
export interface DataFiles {
  tree: FileTree;
  folder: string;
  paths: string[];
}

/** Whether a program must not get this file of its folder, such as an answer that lies there. */
export type Withheld = (path: string, bytes: Buffer) => boolean;

/** Data files are copied for every case, so they must be few and small. */
const MAX_DATA = { files: 200, bytes: 8 * MB };

/** Reads as many data files as fit the limits, the least deep first. */
export function readData({ tree, paths }: DataFiles, isWithheld?: Withheld): Files {
  const data: Files = new Map();
  let room = MAX_DATA.bytes;
  for (const path of paths.toSorted((a, b) => a.split("/").length - b.split("/").length)) {
    if (data.size === MAX_DATA.files) break;
    const bytes = tree.read(path);
    if (!bytes || bytes.length > room || isCompiled(bytes) || isWithheld?.(path, bytes)) continue;
    room -= bytes.length;
    data.set(path, bytes);
  }
  return data;
}

/** Adds each data file to a run's files, by its path from each of `starts`. No file or folder there is replaced. */
export function withData(files: Files, data: Files, starts: string[]): Files {
  const all = new Map(files);
  const clashes = (name: string): boolean =>
    [...all.keys()].some((taken) => taken === name || isUnder(taken, name) || isUnder(name, taken));
  for (const start of new Set(starts)) {
    for (const [path, bytes] of data) {
      const name = posix.relative(start, path);
      if (!name.startsWith("../") && !clashes(name)) all.set(name, bytes);
    }
  }
  return all;
}
