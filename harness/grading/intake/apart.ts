import { languageUnder } from "../../language/languages.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { sourcesAmong } from "../../program/entry.ts";
import { fromTree, namedPathsOf, type SourceSubmission } from "../../program/submission.ts";
import { type FileTree, fileTreeOf } from "../../program/tree.ts";
import { dataAmong } from "./program.ts";
import type { Sorter } from "./sorting.ts";
import type { Unpacked } from "./unpack.ts";

/** One student's files, with what is known of whose each is. */
export interface Sorted extends Unpacked, Sorter {
  tree: FileTree;
  paths: string[];
  /** The programs that no exercise takes. A helper is no program, so it is not among them. */
  spare: string[];
}

/**
 * A program without the student's other exercises, except for those that it names. So an edit to one exercise leaves
 * the others' stored results standing, and two copies of one exercise are seen to be the same.
 */
export function isolateExercise(sorted: Sorted, exercise: Exercise, entry: string): SourceSubmission {
  const { files, tree, paths, spare, ownerOf, namedFor } = sorted;
  const { languageSettings: rules } = exercise.problem;
  const whole = fromTree(entry, tree, entry, [], rules);
  const named = new Set(namedPathsOf(whole));
  // A program in Java or C# may use a class of another exercise's file without naming that file.
  const namesItsFiles = Boolean(whole.language.imports ?? whole.language.includes);

  function isKept(path: string): boolean {
    const isOthers = (ownerOf(path) ?? exercise) !== exercise;
    if (named.has(path) || !(isOthers || spare.includes(path))) return true;
    const isInOthersFolder = isOthers && namedFor(path) === undefined;
    const language = languageUnder(rules, path);
    // A data file such as 1.txt only looks as if it were named for an exercise.
    return !isInOthersFolder && (!language || (language === whole.language && !namesItsFiles));
  }

  const kept = paths.filter((path) => path === entry || isKept(path));
  const own = fileTreeOf(new Map(kept.map((path) => [path, files.get(path) as Buffer])));
  const kin = kept.filter((path) => ownerOf(path) === ownerOf(entry));
  return { ...fromTree(entry, own, entry, sourcesAmong(own, kin, rules), rules), data: dataAmong(own, kept, rules) };
}
