import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { shortList } from "../message/grammar.ts";
import type { Message } from "../message/message.ts";
import { groupBy } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, isFile, isFolder, namesIn } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { naturalOrder } from "../text/names.ts";
import { caseFileStem, isCaseFile } from "./case-files/case-files.ts";
import { refuseUnsupportedIn } from "./case-files/unsupported.ts";
import { type FoundCase, findCases } from "./cases.ts";
import { caseMatcher } from "./groups.ts";
import type { Case, Problem } from "./model.ts";
import { closest, isNumberedExercise } from "./naming.ts";
import { isAssignment, loadProblem, locateAndUnpack, type ProblemOptions, requireCases } from "./open.ts";
import { filesOfCase, refuseListedSecrets } from "./secrets.ts";
import {
  type AssignmentSettings,
  assignmentFile,
  problemFile,
  readAssignment,
  withForwardSlashes,
} from "./settings-file.ts";
import type { ProblemLocation } from "./suite.ts";

/** What a class is graded on. One problem is an assignment of one exercise. */
export interface Assignment extends Pick<Problem, "name" | "title" | "locale" | "folder" | "archive"> {
  exercises: Exercise[];
  /** The assignment is one problem, so a student's files need not be named for an exercise. */
  isSingle: boolean;
  /** The deadline, on the course site's own clock: `2026-03-02 23:59`. */
  due?: string;
  /** The percentage of the earned score that is taken off for each day begun after `due`. */
  latePenalty?: number;
}

export interface Exercise {
  name: string;
  /** The name that reports show. An assignment that is one problem names no exercise, and so has no label. */
  label?: string;
  /** The exercise's weight among the others. */
  points: number;
  /** A glob for the student's file, besides the names that resemble the exercise's. */
  entry?: string;
  problem: Problem;
}

export interface AssignmentOptions extends ProblemOptions {
  assignment?: boolean;
  entry?: string;
  show?: string[];
}

type ExerciseList = NonNullable<AssignmentSettings["exercises"]>;

/** `named` is an assignment's folder or zip, or any one problem. Every case must have its answer. */
export async function openAssignment(named: string, options: AssignmentOptions): Promise<Assignment> {
  const assignment = await openUncheckedAssignment(named, options);
  for (const { problem } of assignment.exercises) requireCases(problem, problem.cases);
  return withShownCases(assignment, options.show ?? []);
}

/** As `openAssignment`, but answers may be missing. */
export async function openUncheckedAssignment(named: string, options: AssignmentOptions): Promise<Assignment> {
  const location = await locateAndUnpack(named, options);
  const { name, folder, archive } = location;
  if (!options.assignment && !isAssignment(location)) {
    const problem = await loadProblem(location, options);
    const { title, locale } = problem;
    return { name, title, locale, folder, archive, exercises: [{ name, points: 1, problem }], isSingle: true };
  }
  const file = assignmentFile(folder);
  if (options.entry) throw new UserError(`--entry is for one problem; give each exercise its own "entry" in ${file}`);
  if (location.paths) throw new UserError(`${named} is one file of cases; leave out --assignment, or name its folder`);
  if (location.inSuite) throw new UserError(`${name} is one problem of a suite; leave out --assignment`);
  if (isFile(problemFile(folder))) {
    throw new UserError(`${named} has a problem.json at its top; an assignment has those settings in assignment.json`);
  }
  const { title = name, locale, due, latePenalty, exercises: written } = readAssignment(folder);
  const subfolders = written
    ? Object.keys(written).filter((key) => isFolder(join(folder, key)))
    : subfoldersWithCases(folder);
  const flat = subfolders.length > 0 ? new Map<string, string[]>() : splitFlatFolder(folder);
  const listed: ExerciseList = written ?? Object.fromEntries([...subfolders, ...flat.keys()].map((key) => [key, {}]));
  const exercises: Exercise[] = [];
  for (const [key, { points = 1, entry, problem }] of Object.entries(listed)) {
    const label = key.normalize("NFC");
    const paths = problem === undefined ? flat.get(label) : undefined;
    const place = paths ? { ...location, name: label, paths } : await locateExercise(location, key, problem, options);
    const loaded = await loadProblem(place, options, folder);
    exercises.push({ name: label, label, points, entry, problem: loaded });
  }
  if (exercises.length === 0) refuseUnsupportedIn(folder, named);
  checkExercises(exercises, named, file);
  return { name, title, locale, folder, archive, exercises, isSingle: false, due, latePenalty };
}

/** A case's name as `--case` and `--show` know it: `ex01/sample/1`, or `sample/1` if there is only one problem. */
export function qualifiedName({ label }: Pick<Exercise, "label">, caseName: string): string {
  return label === undefined ? caseName : `${label}/${caseName}`;
}

/** An exercise's part of a folder: `new-cases/ex01`, or all of `new-cases` if there is only one problem. */
export function exerciseFolder({ label }: Pick<Exercise, "label">, parent: string): string {
  return label === undefined ? parent : `${parent}/${label}`;
}

/** Makes visible the cases that the globs of `--show` match. */
function withShownCases(assignment: Assignment, globs: string[]): Assignment {
  const matchedBy = (glob: string): Case[] => {
    const fits = caseMatcher([glob]);
    const matched = assignment.exercises.flatMap((exercise) => {
      // `*1` is meant for case 1. If it also fitted the exercise ex01, it would give all that exercise's cases away.
      const namesExercise = glob.includes("/") || glob.normalize("NFC") === exercise.name;
      return exercise.problem.cases.filter((each) =>
        fits(namesExercise ? { ...each, name: qualifiedName(exercise, each.name) } : each),
      );
    });
    if (matched.length === 0) {
      const names = assignment.exercises.flatMap((each) =>
        each.problem.cases.map(({ name }) => qualifiedName(each, name)),
      );
      throw new UserError(`--show ${glob} matches no case; the cases are ${shortList(names)}`);
    }
    return matched;
  };
  const wanted = new Set(globs.flatMap(matchedBy));
  const exercises = assignment.exercises.map((exercise) => {
    const cases = exercise.problem.cases.map((each) => ({ ...each, visible: each.visible || wanted.has(each) }));
    return { ...exercise, problem: { ...exercise.problem, cases } };
  });
  return { ...assignment, exercises };
}

function subfoldersWithCases(folder: string): string[] {
  const holdsCases = (path: string): boolean => !isFolder(join(path, ".judge")) && findCases(path).cases.length > 0;
  return namesIn(folder).filter((name) => holdsCases(join(folder, name)));
}

/**
 * The files of each exercise, where they all lie in one folder. A file of cases is an exercise, and so are the pairs
 * whose names differ only in their last number or letter: somar1 and somar2, or ex1a and ex1b.
 */
function splitFlatFolder(folder: string): Map<string, string[]> {
  const paths = filesUnder(folder).filter((path) => !path.includes("/") || /^[^/]+\.files\//.test(path));
  const caseFiles = paths.filter((path) => isCaseFile(path) && !path.includes("/"));
  const exercises = new Map(groupBy(caseFiles, caseFileStem).map((same) => [caseFileStem(same[0] as string), same]));
  const exerciseOf = ({ name }: FoundCase): string => name.replace(/[-_. ]*(\d+|(?<=\d[-_. ]?)[a-z])$/i, "");
  const otherPaths = paths.filter((path) => !caseFiles.includes(path));
  // An input.txt with no answer is somebody's scratch file.
  const cases = findCases(folder, [], otherPaths).cases.filter(({ answerFile, name }) => answerFile ?? /\d/.test(name));
  const named = groupBy(cases, exerciseOf);
  for (const same of named.length + exercises.size > 1 ? named : []) {
    const name = exerciseOf(same[0] as FoundCase);
    if (name === "") throw new UserError(`${displayPath(same[0]?.inputFile ?? "")} is not named for any exercise`);
    const own = new Set(same.flatMap(filesOfCase));
    exercises.set(name, [...(exercises.get(name) ?? []), ...paths.filter((path) => own.has(join(folder, path)))]);
  }
  return new Map([...exercises].sort(([a], [b]) => naturalOrder(a, b)));
}

/** An exercise's problem is the subfolder of its name, unless it names another folder, a zip or a suite's problem. */
async function locateExercise(
  assignment: ProblemLocation,
  name: string,
  problem: string | undefined,
  options: ProblemOptions,
): Promise<ProblemLocation> {
  const file = assignmentFile(assignment.folder);
  if (!/^[^\\/:*?"<>|.][^\\/:*?"<>|]*$/.test(name)) {
    throw new UserError(`${file}: the exercise "${name}" needs a name that a file could have`);
  }
  const inside = problem ?? name;
  const path = resolve(assignment.folder, withForwardSlashes(inside));
  const archive = assignment.archive && join(assignment.archive, inside);
  if (existsSync(path)) return { archive, ...(await locateAndUnpack(path, options)) };
  if (problem === undefined || /[\\/]/.test(problem)) {
    throw new UserError(`${file}: the exercise "${name}" has no folder of cases: ${displayPath(path)}`);
  }
  return locateAndUnpack(problem, options);
}

function checkExercises(exercises: Exercise[], named: string, file: string): void {
  if (exercises.length === 0)
    throw new UserError(
      `${named} has no exercise: expected for each a subfolder, a file of cases, or cases named as in somar1.in`,
    );
  if (exercises.every(({ points }) => points === 0)) throw new UserError(`${file}: no exercise has any points`);
  const alike = groupBy(exercises, ({ name }) => closest(name, exercises)[0]?.name ?? name);
  const confusable = alike.find(({ length }) => length > 1);
  if (confusable) {
    throw new UserError(`${named}: a file's name cannot tell ${confusable.map(({ name }) => name).join(" from ")}`);
  }
  refuseListedSecrets(exercises.map(({ problem }) => problem));
}

/** Suggests --assignment for one problem whose groups are named as exercises, or as the programs that a student sent. */
export function assignmentSuggestion({ isSingle, exercises }: Assignment, programNames: string[] = []): Message[] {
  const groups = exercises.flatMap(({ problem }) => (isSingle && !problem.isCurated ? problem.groups : []));
  const names = groups.map(({ name }) => name);
  const answered = new Set(programNames.flatMap((name) => closest(name, groups)));
  return answered.size > 1 || names.filter(isNumberedExercise).length > 1 ? [{ code: "like-assignment", names }] : [];
}
