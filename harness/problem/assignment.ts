import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Message } from "../message/message.ts";
import { groupBy } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder, namesIn } from "../system/files.ts";
import { displayPath } from "../system/paths.ts";
import { findCases } from "./cases.ts";
import { caseMatcher } from "./groups.ts";
import type { Case, Problem } from "./model.ts";
import { closest, isNumberedExercise } from "./naming.ts";
import { isAssignment, loadProblem, locateAndUnpack, type ProblemOptions, requireCases } from "./open.ts";
import { refuseListedSecrets } from "./secrets.ts";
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
  if (location.inSuite) throw new UserError(`${name} is one problem of a suite; leave out --assignment`);
  if (isFile(problemFile(folder))) {
    throw new UserError(`${named} has a problem.json at its top; an assignment has those settings in assignment.json`);
  }
  const {
    title = name,
    locale,
    due,
    latePenalty,
    exercises: listed = exercisesInSubfolders(folder),
  } = readAssignment(folder);
  const exercises: Exercise[] = [];
  for (const [key, { points = 1, entry, problem }] of Object.entries(listed)) {
    const loaded = await loadProblem(await locateExercise(location, key, problem, options), options, folder);
    const label = key.normalize("NFC");
    exercises.push({ name: label, label, points, entry, problem: loaded });
  }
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

/** Whether one problem's groups are named as exercises, or as the several programs that somebody sent. */
function resemblesAssignment({ isSingle, exercises }: Assignment, programNames: string[] = []): boolean {
  const groups = exercises.flatMap(({ problem }) => (problem.isCurated ? [] : problem.groups));
  const answered = new Set(programNames.flatMap((name) => closest(name, groups)));
  return isSingle && (answered.size > 1 || groups.filter(({ name }) => isNumberedExercise(name)).length > 1);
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
    if (matched.length === 0) throw new UserError(`--show ${glob} matches no case`);
    return matched;
  };
  const wanted = new Set(globs.flatMap(matchedBy));
  const exercises = assignment.exercises.map((exercise) => {
    const cases = exercise.problem.cases.map((each) => ({ ...each, visible: each.visible || wanted.has(each) }));
    return { ...exercise, problem: { ...exercise.problem, cases } };
  });
  return { ...assignment, exercises };
}

function exercisesInSubfolders(folder: string): ExerciseList {
  const holdsCases = (path: string): boolean => !isFolder(join(path, ".judge")) && findCases(path).cases.length > 0;
  const names = namesIn(folder).filter((name) => holdsCases(join(folder, name)));
  return Object.fromEntries(names.map((name) => [name, {}]));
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
  if (existsSync(path))
    return {
      archive: assignment.archive && join(assignment.archive, inside),
      ...(await locateAndUnpack(path, options)),
    };
  if (problem === undefined || /[\\/]/.test(problem)) {
    throw new UserError(`${file}: the exercise "${name}" has no folder of cases: ${displayPath(path)}`);
  }
  return locateAndUnpack(problem, options);
}

function checkExercises(exercises: Exercise[], named: string, file: string): void {
  if (exercises.length === 0) throw new UserError(`${named} has no exercise: expected a subfolder of cases for each`);
  if (exercises.every(({ points }) => points === 0)) throw new UserError(`${file}: no exercise has any points`);
  const confusable = groupBy(exercises, ({ name }) => closest(name, exercises)[0]?.name ?? name).find(
    (same) => same[1],
  );
  if (confusable) {
    throw new UserError(`${named}: a file's name cannot tell ${confusable.map(({ name }) => name).join(" from ")}`);
  }
  refuseListedSecrets(exercises.map(({ problem }) => problem));
}

/** Suggests --assignment for a problem that looks like several. `programNames` are the programs that a student sent. */
export function assignmentSuggestion(assignment: Assignment, programNames: string[] = []): Message[] {
  if (!resemblesAssignment(assignment, programNames)) return [];
  const names = assignment.exercises.flatMap(({ problem }) => problem.groups.map(({ name }) => name));
  return [{ code: "like-assignment", names }];
}
