import { posix } from "node:path";
import type { Exercise } from "../../problem/assignment.ts";
import { closest } from "../../problem/naming.ts";
import { onlyOne, remember } from "../../system/collections.ts";
import { stemOf } from "../../system/paths.ts";
import { fileMatcher } from "./program.ts";

/** Tells which exercise each of one student's files is for, going by the paths alone. */
export interface Sorter {
  ownerOf(path: string): Exercise | undefined;
  /** The file's own name says so, whatever folder it lies in. */
  namedFor(path: string): Exercise | undefined;
  /** The exercises that the folders and zips around a file are named for, the innermost first. */
  homesOf(path: string): Exercise[];
}

export function sorterOf(exercises: Exercise[], sources: string[]): Sorter {
  const entries = exercises.map((exercise) => ({ exercise, fits: fileMatcher([exercise.entry ?? ""]) }));
  const known = new Map<string, Exercise | undefined>();
  const byName = (name: string): Exercise | undefined => remember(known, name, () => onlyOne(closest(name, exercises)));

  function namedFor(path: string): Exercise | undefined {
    const asking = entries.filter(({ fits }) => fits(path)).map(({ exercise }) => exercise);
    return onlyOne(asking) ?? byName(stemOf(path));
  }

  function foldersOf(path: string): { folder: string; exercise: Exercise }[] {
    const folder = posix.dirname(path);
    if (folder === ".") return [];
    const exercise = byName(posix.basename(folder).replace(/\.zip$/i, ""));
    return [...(exercise ? [{ folder, exercise }] : []), ...foldersOf(folder)];
  }

  // Windows names a zip after its first file, so ex01.zip may hold the whole lab. Such a folder claims nothing.
  const wrappers = new Set<string>();
  for (const path of sources) {
    const folders = foldersOf(path);
    const meant = namedFor(path) ?? folders[0]?.exercise;
    for (const { folder, exercise } of folders) if (exercise !== meant) wrappers.add(folder);
  }

  return {
    namedFor,
    ownerOf: (path) => namedFor(path) ?? foldersOf(path).find(({ folder }) => !wrappers.has(folder))?.exercise,
    homesOf: (path) => foldersOf(path).map(({ exercise }) => exercise),
  };
}
