// One student's files, shared out among the exercises of an assignment. An exercise *owns* the files whose paths point
// to it, and *takes* the sources that it is graded on, which it need not own.
import { posix } from "node:path";
import type { Scaffold } from "../../language/language.ts";
import { knownExtensions, languageUnder } from "../../language/languages.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { namesCalledBy } from "../../problem/case-data.ts";
import { closest, isExactName } from "../../problem/naming.ts";
import {
  type ChoiceOptions,
  chooseProgram,
  needsReview,
  type ProgramFolder,
  type SearchResult,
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

export interface LabUpload {
  /** The files to tell the teacher of: the untaken programs, and the documents and unopened files with no owner. */
  strays: string[];
  choose(exercise: Exercise): SearchResult;
  /** The part of the folder that goes with an entry of the exercise. */
  narrowTo(exercise: Exercise): (entry: string) => ProgramFolder;
}

/** Tells which exercise each of one student's files is for, going by the paths alone. */
export interface Sorter {
  /** The exercise of the file's own name, or else of the nearest folder around it that holds no other exercise. */
  ownerOf(path: string): Exercise | undefined;
  /** The exercise that the file's own name fits, whatever folder it lies in. */
  namedFor(path: string): Exercise | undefined;
  /** The exercise that the nearest folder or zip around the file is named for, whatever else it holds. */
  homeOf(path: string): Exercise | undefined;
}

interface SortedFolder extends ProgramFolder, Sorter {
  /** The programs that no exercise takes. A helper that does nothing when it is run is not among them. */
  untaken: string[];
  /** How the teacher's files of the exercise, such as a driver, bear on a source. Any other file gives undefined. */
  viewFor(exercise: Exercise, path: string): ScaffoldView | undefined;
}

const NOT_SENT: SearchResult = { status: "no-submission", reason: { code: "not-sent" } };

/** `dismissed` says that the teacher has looked at the stray files, and found no exercise in them. */
export function openLabUpload(
  folder: ProgramFolder,
  exercises: Exercise[],
  teachersChoices: Map<Exercise, string[]>,
  dismissed: boolean,
): LabUpload {
  const { tree, paths, names, unopened } = folder;
  const sourcesFor = ({ problem }: Exercise, among = paths): string[] =>
    findSources(tree, among, problem.languageSettings);
  const scaffolds = new Map(exercises.map((exercise) => [exercise, scaffoldOf(exercise.problem)]));
  const viewFor: SortedFolder["viewFor"] = (exercise, path) => {
    const language = languageUnder(exercise.problem.languageSettings ?? {}, path);
    return language && viewScaffold(scaffolds.get(exercise) as Scaffold, language);
  };
  const isTeachersCopy = (path: string): boolean =>
    exercises.some((exercise) => isTeachersFile(tree, path, viewFor(exercise, path)));
  const sources = [...new Set(exercises.flatMap((exercise) => sourcesFor(exercise)))].filter(
    (path) => !isTeachersCopy(path),
  );
  const sorter = openSorter(exercises, sources);
  const isUnowned = (path: string): boolean => !sorter.ownerOf(path);

  /** An exercise with no file of its own takes those that its driver asks for, which several exercises may share. */
  function ownSources(exercise: Exercise): string[] {
    const ownPaths = paths.filter((path) => sorter.ownerOf(path) === exercise && !isTeachersCopy(path));
    const own = sourcesFor(exercise, ownPaths);
    if (own.length > 0) return own;
    return sources.filter((path) => isUnowned(path) && viewFor(exercise, path)?.isAskedFor(path));
  }

  /** A lab of functions is often one file, which is named for none of its exercises. */
  function likeliestSources(exercise: Exercise): string[] {
    const own = preferExact(exercise, tree, ownSources(exercise));
    return own.length > 0 ? own : findDefiners(tree, sourcesFor(exercise), namesCalledBy(exercise.problem));
  }

  /** The sources that an exercise takes. A second program with no exercise's name is left out, since it may be another's. */
  function takenBy([exercise, shortlist]: [Exercise, string[]]): string[] {
    const { chosen, contenders } = chooseEntry(folder, shortlist, choiceOptionsOf(exercise));
    const isSecondProgram = (path: string): boolean =>
      chosen !== undefined && path !== chosen && !sorter.namedFor(path) && canStart(path, textOf(tree, path)) === true;
    return shortlist.filter((path) => !(contenders.includes(path) && isSecondProgram(path)));
  }

  const shortlists = new Map(
    exercises.map((exercise) => [exercise, teachersChoices.get(exercise) ?? likeliestSources(exercise)]),
  );
  const takenTexts = new Set([...shortlists].flatMap(takenBy).map((path) => textOf(tree, path)));
  const isUntaken = (path: string): boolean => !takenTexts.has(textOf(tree, path));
  const untaken = findRunnable(tree, sources).filter(isUntaken);
  const sorted = { ...folder, ...sorter, untaken, viewFor };
  const narrowTo: LabUpload["narrowTo"] = (exercise) => (entry) => withoutOtherExercises(sorted, exercise, entry);

  function choose(exercise: Exercise): SearchResult {
    const shortlist = shortlists.get(exercise) ?? [];
    if (sources.length === 0) return lacksSource(exercise, names);
    // Under a driver, a source with no main may be the exercise too.
    const driven = sources.filter((path) => isUnowned(path) && isUntaken(path) && viewFor(exercise, path)?.isDriven);
    if (shortlist.length === 0) {
      return dismissed ? NOT_SENT : explainAbsence({ ...sorted, untaken: [...untaken, ...driven] }, exercise, sources);
    }
    const usable = new Set(sourcesFor(exercise));
    const suspects = dismissed ? [] : [...untaken.filter(isUnowned), ...driven];
    const alternatives = [...findRunnable(tree, ownSources(exercise)), ...suspects].filter((path) => usable.has(path));
    return chooseProgram(
      { ...folder, unopened: dismissed ? [] : unopenedFor(sorted, exercise) },
      { ...choiceOptionsOf(exercise), shortlist, alternatives, narrow: narrowTo(exercise) },
    );
  }

  const documentsAndUnopened = [...new Set([...unopened, ...names.filter(isDocument)])];
  return { strays: [...untaken, ...documentsAndUnopened.filter(isUnowned)], choose, narrowTo };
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

  // Windows names a zip after its first file, so ex01.zip may hold the whole lab. Such a folder is passed over.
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

/** Of an exercise's several programs, one with exactly its name, or that fits its `entry`, comes before `ex01-old.c`. */
function preferExact({ name, entry }: Exercise, tree: FileTree, sources: string[]): string[] {
  const isExact = entry ? fileMatcher([entry]) : (path: string): boolean => isExactName(stemOf(path), name);
  return rankEntries(tree, sources).contenders.some(isExact) ? sources.filter(isExact) : sources;
}

/**
 * The folder without the student's other exercises, except for those that the entry needs. So an edit to one exercise
 * leaves the others' stored results standing, and two copies of one exercise are seen to be the same.
 */
function withoutOtherExercises(sorted: SortedFolder, exercise: Exercise, entry: string): ProgramFolder {
  const { tree, paths, names, unopened, untaken, ownerOf, namedFor } = sorted;
  const { languageSettings = {} } = exercise.problem;
  const whole = fromTree(entry, tree, entry, [], languageSettings);
  const needed = new Set([entry, ...namedPathsOf(whole)]);
  // A program in Java or C# may use a class of another exercise's file without naming that file.
  const namesItsFiles = Boolean(whole.language.imports ?? whole.language.includes);

  function isKept(path: string): boolean {
    const hasOtherOwner = (ownerOf(path) ?? exercise) !== exercise;
    if (needed.has(path) || !(hasOtherOwner || untaken.includes(path))) return true;
    const isOwnedByFolder = hasOtherOwner && namedFor(path) === undefined;
    const language = languageUnder(languageSettings, path);
    // An untaken source is still a helper if it cannot start a program, or if the driver asks for it.
    const isHelper = canStart(path, textOf(tree, path)) === false || sorted.viewFor(exercise, path)?.isAskedFor(path);
    if (!hasOtherOwner && isHelper) return true;
    if (isOwnedByFolder) return false;
    // A data file such as 1.txt only looks as if it were named for an exercise.
    if (!language) return true;
    return language === whole.language && !namesItsFiles;
  }

  const kept = paths.filter(isKept);
  // A source that is not this exercise's stays in the tree only, where a build takes it if it needs it.
  const own = kept.filter((path) => !languageUnder(languageSettings, path) || ownerOf(path) === ownerOf(entry));
  return { tree: listedTree(kept, tree.read), paths: own, names, unopened };
}

/** An exercise counts as not sent only if none of the student's files may hold it. */
function explainAbsence(sorted: SortedFolder, exercise: Exercise, sources: string[]): SearchResult {
  const mayHoldIt = (path: string): boolean =>
    isDocument(path) ? sorted.ownerOf(path) === exercise : sorted.namedFor(path) === exercise && !isTestData(path);
  const names = sorted.names.filter(mayHoldIt);
  if (names.length > 0) return lacksSource(exercise, names);
  const inItsFolder = sources.filter((path) => sorted.homeOf(path) === exercise);
  const paths = [...new Set([...sorted.untaken, ...inItsFolder, ...unopenedFor(sorted, exercise)])];
  if (paths.length === 0) return NOT_SENT;
  const { languageSettings } = exercise.problem;
  const narrow = (entry: string): ProgramFolder => withoutOtherExercises(sorted, exercise, entry);
  const candidates = findSources(sorted.tree, paths, languageSettings).flatMap(
    (path) => chooseProgram(sorted, { languageSettings, shortlist: [path], narrow }).candidates?.[0] ?? [],
  );
  return needsReview({ code: "may-be-stray", paths }, candidates);
}

function lacksSource({ problem }: Exercise, names: string[]): SearchResult {
  return needsReview({ code: "no-source", extensions: knownExtensions(problem.languageSettings), names });
}

/** The unopened files that are this exercise's, or no exercise's. */
function unopenedFor({ unopened, ownerOf }: SortedFolder, exercise: Exercise): string[] {
  return unopened.filter((path) => (ownerOf(path) ?? exercise) === exercise);
}
