import { posix } from "node:path";
import type { Files } from "../system/files.ts";
import { MB } from "../system/files.ts";
import { isUnder } from "../system/paths.ts";
import { isBystander } from "./entry.ts";
import type { FileTree } from "./tree.ts";

/** The files of a program's folder that are no source. `paths` are those of the tree. */
export interface DataFiles {
  tree: FileTree;
  folder: string;
  paths: string[];
}

/** Whether a program must not get this file of its folder, such as an answer that lies there. */
export type Withheld = (path: string, bytes: Buffer) => boolean;

/** They are copied for every case. */
const MAX_DATA = { files: 200, bytes: 8 * MB };
const NEVER_DATA = /\.(exe|dll|pdb|o|obj|a|so|class|jar|pyc|pdf|docx?|pptx?|zip|rar|7z)$/i;

/** The data that fits the limits, the least deep first, by the paths of the tree. */
export function readData({ tree, folder, paths }: DataFiles, isWithheld?: Withheld): Files {
  const wanted = paths.filter((path) => !NEVER_DATA.test(path) && !isBystander(posix.relative(folder, path)));
  const data: Files = new Map();
  let room = MAX_DATA.bytes;
  for (const path of wanted.toSorted((a, b) => a.split("/").length - b.split("/").length)) {
    if (data.size === MAX_DATA.files) break;
    const bytes = tree.read(path);
    if (!bytes || bytes.length > room || isWithheld?.(path, bytes)) continue;
    room -= bytes.length;
    data.set(path, bytes);
  }
  return data;
}

/**
 * Adds the data to the files of a run. An IDE starts a program in the project's folder and a terminal in the entry's,
 * so a file is placed as seen from each of `starts`. It never replaces a file or a folder that is there.
 */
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
