// One student's files, shared out among the exercises of an assignment.
import { posix } from "node:path";
import type { Scaffold } from "../../language/language.ts";
import { knownExtensions, languageUnder } from "../../language/languages.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { namesCalledBy } from "../../problem/case-data.ts";
import { closest, isExactName } from "../../problem/naming.ts";
import {
  type ChoiceOptions,
  chooseProgram,
  type Found,
  needsReview,
  type ProgramFolder,
} from "../../program/choice.ts";
import { canStart, findDefiners, findRunnable, findSources, rankEntries } from "../../program/entry.ts";
import { chooseEntry, isTeachersFile } from "../../program/entry-choice.ts";
import { type ScaffoldView, viewScaffold } from "../../program/include.ts";
import { isDocument, isTestData } from "../../program/kinds.ts";
import { scaffoldOf } from "../../program/scaffold.ts";
import { fromTree, namedPathsOf } from "../../program/submission.ts";
import { type FileTree, listedTree, textOf } from "../../program/tree.ts";
import { onlyOne, remember } from "../../system/collections.ts";
import { stemOf } from "../../system/paths.ts";
import { fileMatcher } from "./unpack.ts";

export interface Lab {
  /** The programs that no exercise takes, and the documents and unreadable files that fit none. */
  strays: string[];
  choose(exercise: Exercise): Found;
  /** The part of the folder that goes with an entry of the exercise. */
  narrowTo(exercise: Exercise): (entry: string) => ProgramFolder;
}

/** Tells which exercise each of one student's files is for, going by the paths alone. */
export interface Sorter {
  ownerOf(path: string): Exercise | undefined;
  /** The exercise that the file's own name fits, whatever folder it lies in. */
  namedFor(path: string): Exercise | undefined;
  /** The exercise that the nearest folder or zip around the file is named for. */
  homeOf(path: string): Exercise | undefined;
}

interface SortedFolder extends ProgramFolder, Sorter {
  /** The programs that no exercise takes. A helper that does nothing when it is run is not among them. */
  spare: string[];
  /** What the exercise's scaffold means for a source. Any other file gives undefined. */
  viewFor(exercise: Exercise, path: string): ScaffoldView | undefined;
}

const NOT_SENT: Found = { status: "no-submission", reason: { code: "not-sent" } };

/** `named` has the sources that the teacher chose. With `dismissed`, the files that fit no exercise hold no work. */
export function openLab(
  folder: ProgramFolder,
  exercises: Exercise[],
  named: Map<Exercise, string[]>,
  dismissed: boolean,
): Lab {
  const { tree, paths, names, unopened } = folder;
  const sourcesFor = ({ problem }: Exercise, among = paths): string[] =>
    findSources(tree, among, problem.languageSettings);
  const scaffolds = new Map(exercises.map((exercise) => [exercise, scaffoldOf(exercise.problem)]));
  const viewFor: SortedFolder["viewFor"] = (exercise, path) => {
    const language = languageUnder(exercise.problem.languageSettings ?? {}, path);
    return language && viewScaffold(scaffolds.get(exercise) as Scaffold, language);
  };
  const isSentBack = (path: string): boolean =>
    exercises.some((exercise) => isTeachersFile(tree, path, viewFor(exercise, path)));
  const sources = [...new Set(exercises.flatMap((exercise) => sourcesFor(exercise)))].filter(
    (path) => !isSentBack(path),
  );
  const sorter = openSorter(exercises, sources);
  const isUnclaimed = (path: string): boolean => !sorter.ownerOf(path);

  /** An exercise with no file of its own takes those that its driver asks for, which several exercises may share. */
  function ownSources(exercise: Exercise): string[] {
    const ownPaths = paths.filter((path) => sorter.ownerOf(path) === exercise && !isSentBack(path));
    const own = sourcesFor(exercise, ownPaths);
    if (own.length > 0) return own;
    return sources.filter((path) => isUnclaimed(path) && viewFor(exercise, path)?.isAskedFor(path));
  }

  /** A lab of functions is often one file, which is named for none of its exercises. */
  function likeliestSources(exercise: Exercise): string[] {
    const own = preferExact(exercise, tree, ownSources(exercise));
    return own.length > 0 ? own : findDefiners(tree, sourcesFor(exercise), namesCalledBy(exercise.problem));
  }

  /** The sources that an exercise takes. A second program with no exercise's name is left out, since it may be another's. */
  function takenBy([exercise, asked]: [Exercise, string[]]): string[] {
    const { chosen, likeliest } = chooseEntry(folder, asked, choiceOptionsOf(exercise));
    const isSecond = (path: string): boolean =>
      path !== (chosen ?? path) && !sorter.namedFor(path) && canStart(path, textOf(tree, path)) === true;
    return asked.filter((path) => !(likeliest.includes(path) && isSecond(path)));
  }

  const askedFor = new Map(exercises.map((exercise) => [exercise, named.get(exercise) ?? likeliestSources(exercise)]));
  const takenTexts = new Set([...askedFor].flatMap(takenBy).map((path) => textOf(tree, path)));
  const isUntaken = (path: string): boolean => !takenTexts.has(textOf(tree, path));
  const spare = findRunnable(tree, sources).filter(isUntaken);
  const sorted = { ...folder, ...sorter, spare, viewFor };
  const narrowTo: Lab["narrowTo"] = (exercise) => (entry) => withoutOtherExercises(sorted, exercise, entry);

  function choose(exercise: Exercise): Found {
    const asked = askedFor.get(exercise) ?? [];
    if (sources.length === 0) return lacksSource(exercise, names);
    // Under a driver, a source with no main may be the exercise too.
    const driven = sources.filter((path) => isUnclaimed(path) && isUntaken(path) && viewFor(exercise, path)?.isDriven);
    if (asked.length === 0) {
      return dismissed ? NOT_SENT : explainAbsence({ ...sorted, spare: [...spare, ...driven] }, exercise, sources);
    }
    const usable = new Set(sourcesFor(exercise));
    const suspects = dismissed ? [] : [...spare.filter(isUnclaimed), ...driven];
    const alternatives = [...findRunnable(tree, ownSources(exercise)), ...suspects].filter((path) => usable.has(path));
    return chooseProgram(
      { ...folder, unopened: dismissed ? [] : unopenedFor(sorted, exercise) },
      { ...choiceOptionsOf(exercise), asked, alternatives, narrow: narrowTo(exercise) },
    );
  }

  const unread = [...new Set([...unopened, ...names.filter(isDocument)])];
  return { strays: [...spare, ...unread.filter(isUnclaimed)], choose, narrowTo };
}

/** What an exercise's problem tells of how to choose its program. */
export function choiceOptionsOf({ problem }: Exercise): ChoiceOptions {
  return { languageSettings: problem.languageSettings, scaffold: scaffoldOf(problem), called: namesCalledBy(problem) };
}

export function openSorter(exercises: Exercise[], sources: string[]): Sorter {
  const globs = exercises.map((exercise) => ({ exercise, fits: fileMatcher([exercise.entry ?? ""]) }));
  const known = new Map<string, Exercise | undefined>();
  const byName = (name: string): Exercise | undefined => remember(known, name, () => onlyOne(closest(name, exercises)));

  function namedFor(path: string): Exercise | undefined {
    const asking = globs.filter(({ fits }) => fits(path)).map(({ exercise }) => exercise);
    return onlyOne(asking) ?? byName(stemOf(path));
  }

  /** The folders around a file that are named for an exercise, the innermost first. */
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
    homeOf: (path) => foldersOf(path)[0]?.exercise,
  };
}

/** Of an exercise's several programs, one with the very name that was asked for comes before `ex01-old.c`. */
function preferExact({ name, entry }: Exercise, tree: FileTree, sources: string[]): string[] {
  const isExact = entry ? fileMatcher([entry]) : (path: string): boolean => isExactName(stemOf(path), name);
  return rankEntries(tree, sources).likeliest.some(isExact) ? sources.filter(isExact) : sources;
}

/**
 * The folder without the student's other exercises, except for those that the entry names. So an edit to one exercise
 * leaves the others' stored results standing, and two copies of one exercise are seen to be the same.
 */
function withoutOtherExercises(sorted: SortedFolder, exercise: Exercise, entry: string): ProgramFolder {
  const { tree, paths, names, unopened, spare, ownerOf, namedFor } = sorted;
  const { languageSettings = {} } = exercise.problem;
  const whole = fromTree(entry, tree, entry, [], languageSettings);
  const named = new Set([entry, ...namedPathsOf(whole)]);
  // A program in Java or C# may use a class of another exercise's file without naming that file.
  const namesItsFiles = Boolean(whole.language.imports ?? whole.language.includes);

  function isKept(path: string): boolean {
    const isOthers = (ownerOf(path) ?? exercise) !== exercise;
    if (named.has(path) || !(isOthers || spare.includes(path))) return true;
    const isInOthersFolder = isOthers && namedFor(path) === undefined;
    const language = languageUnder(languageSettings, path);
    // A spare source is still a helper if it cannot start a program, or if the driver asks for it.
    const isHelper = canStart(path, textOf(tree, path)) === false || sorted.viewFor(exercise, path)?.isAskedFor(path);
    if (!isOthers && isHelper) return true;
    // A data file such as 1.txt only looks as if it were named for an exercise.
    return !isInOthersFolder && (!language || (language === whole.language && !namesItsFiles));
  }

  const kept = paths.filter(isKept);
  // A source that is not this exercise's stays in the tree only, where a build takes it if it needs it.
  const own = kept.filter((path) => !languageUnder(languageSettings, path) || ownerOf(path) === ownerOf(entry));
  return { tree: listedTree(kept, tree.read), paths: own, names, unopened };
}

/** An exercise counts as not sent only if none of the student's files may hold it. */
function explainAbsence(sorted: SortedFolder, exercise: Exercise, sources: string[]): Found {
  const mayHoldIt = (path: string): boolean =>
    isDocument(path) ? sorted.ownerOf(path) === exercise : sorted.namedFor(path) === exercise && !isTestData(path);
  const names = sorted.names.filter(mayHoldIt);
  if (names.length > 0) return lacksSource(exercise, names);
  const inItsFolder = sources.filter((path) => sorted.homeOf(path) === exercise);
  const paths = [...new Set([...sorted.spare, ...inItsFolder, ...unopenedFor(sorted, exercise)])];
  if (paths.length === 0) return NOT_SENT;
  const { languageSettings } = exercise.problem;
  const narrow = (entry: string): ProgramFolder => withoutOtherExercises(sorted, exercise, entry);
  const candidates = findSources(sorted.tree, paths, languageSettings).flatMap(
    (path) => chooseProgram(sorted, { languageSettings, asked: [path], narrow }).candidates?.[0] ?? [],
  );
  return needsReview({ code: "may-be-stray", paths }, candidates);
}

function lacksSource({ problem }: Exercise, names: string[]): Found {
  return needsReview({ code: "no-source", extensions: knownExtensions(problem.languageSettings), names });
}

/** The unreadable files that are this exercise's, or no exercise's. */
function unopenedFor({ unopened, ownerOf }: SortedFolder, exercise: Exercise): string[] {
  return unopened.filter((path) => (ownerOf(path) ?? exercise) === exercise);
}
