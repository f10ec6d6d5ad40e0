import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Message } from "../message/message.ts";
import { groupBy } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder, namesIn } from "../system/files.ts";
import { shown } from "../system/paths.ts";
import { type AssignmentSettings, assignmentFile, hasAssignmentFile, readAssignment } from "./assignment-settings.ts";
import { findCases } from "./cases.ts";
import { caseMatcher } from "./groups.ts";
import type { Case, Problem } from "./model.ts";
import { closest, isNumberedExercise } from "./naming.ts";
import { loadProblem, locateAndUnpack, type ProblemOptions, requireCases } from "./open.ts";
import { refuseListedSecrets } from "./secrets.ts";
import type { ProblemLocation } from "./suite.ts";

/** What a class is graded on. One problem is an assignment of one exercise. */
export interface Assignment extends Pick<Problem, "name" | "title" | "locale" | "folder" | "archive"> {
  exercises: Exercise[];
  /** The assignment is one problem, so a student's files need not be named for an exercise. */
  isSingle: boolean;
  /** On the course site's own clock: `2026-03-02 23:59`. */
  due?: string;
  /** The percentage of the earned score that each day begun after that takes. */
  latePenalty?: number;
}

export interface Exercise {
  name: string;
  /** The name that reports show. An assignment that is one problem names no exercise, and so has no label. */
  label?: string;
  /** The exercise's weight among the others. */
  points: number;
  /** A glob for its file, besides the names that resemble the exercise's. */
  entry?: string;
  problem: Problem;
}

export interface AssignmentOptions extends ProblemOptions {
  assignment?: boolean;
  entry?: string;
  show?: string[];
}

type Listed = NonNullable<AssignmentSettings["exercises"]>;

/** `named` is an assignment's folder or zip, or any one problem. Every case must have its answer. */
export async function openAssignment(named: string, options: AssignmentOptions): Promise<Assignment> {
  const assignment = await openUncheckedAssignment(named, options);
  for (const { problem } of assignment.exercises) requireCases(problem, problem.cases);
  return showing(assignment, options.show ?? []);
}

/** As `openAssignment`, but answers may be missing. */
export async function openUncheckedAssignment(named: string, options: AssignmentOptions): Promise<Assignment> {
  const place = await locateAndUnpack(named, options);
  const { name, folder, archive } = place;
  if (!options.assignment && !hasAssignmentFile(folder)) {
    const problem = await loadProblem(place, options);
    const { title, locale } = problem;
    return { name, title, locale, folder, archive, exercises: [{ name, points: 1, problem }], isSingle: true };
  }
  const file = assignmentFile(folder);
  if (options.entry) throw new UserError(`--entry is for one problem; give each exercise its own "entry" in ${file}`);
  if (place.inSuite) throw new UserError(`${name} is one problem of a suite; leave out --assignment`);
  if (isFile(join(folder, "problem.json"))) {
    throw new UserError(`${named} has a problem.json at its top; an assignment has those settings in assignment.json`);
  }
  const { title = name, locale, due, latePenalty, exercises: listed = subfoldersOf(folder) } = readAssignment(folder);
  const exercises: Exercise[] = [];
  for (const [key, { points = 1, entry, problem }] of Object.entries(listed)) {
    const settled = await loadProblem(await placeIn(place, key, problem, options), options, folder);
    const label = key.normalize("NFC");
    exercises.push({ name: label, label, points, entry, problem: settled });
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

/** The cases that the globs of `--show` match become visible. */
function showing(assignment: Assignment, globs: string[]): Assignment {
  const matchedBy = (glob: string): Case[] => {
    const fits = caseMatcher([glob]);
    const matched = assignment.exercises.flatMap((exercise) => {
      // `*1` is meant for case 1. It must not fit the exercise ex01, and so give all its cases away.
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

function subfoldersOf(folder: string): Listed {
  const holdsCases = (path: string): boolean => !isFolder(join(path, ".judge")) && findCases(path).length > 0;
  const names = namesIn(folder).filter((name) => holdsCases(join(folder, name)));
  return Object.fromEntries(names.map((name) => [name, {}]));
}

/** An exercise's problem is the subfolder of its name, unless it names another folder, a zip or a suite's problem. */
async function placeIn(
  top: ProblemLocation,
  name: string,
  problem: string | undefined,
  options: ProblemOptions,
): Promise<ProblemLocation> {
  const file = assignmentFile(top.folder);
  if (!/^[^\\/:*?"<>|.][^\\/:*?"<>|]*$/.test(name)) {
    throw new UserError(`${file}: the exercise "${name}" needs a name that a file could have`);
  }
  const inside = problem ?? name;
  const path = resolve(top.folder, inside.replaceAll("\\", "/"));
  if (existsSync(path))
    return { archive: top.archive && join(top.archive, inside), ...(await locateAndUnpack(path, options)) };
  if (problem === undefined || /[\\/]/.test(problem)) {
    throw new UserError(`${file}: the exercise "${name}" has no folder of cases: ${shown(path)}`);
  }
  return locateAndUnpack(problem, options);
}

function checkExercises(exercises: Exercise[], named: string, file: string): void {
  if (exercises.length === 0) throw new UserError(`${named} has no exercise: expected a subfolder of cases for each`);
  if (exercises.every(({ points }) => points === 0)) throw new UserError(`${file}: no exercise has any points`);
  const twins = groupBy(exercises, ({ name }) => closest(name, exercises)[0]?.name ?? name).find((same) => same[1]);
  if (twins) {
    throw new UserError(`${named}: a file's name cannot tell ${twins.map(({ name }) => name).join(" from ")}`);
  }
  refuseListedSecrets(exercises.map(({ problem }) => problem));
}

/** `stems` name the programs that somebody sent side by side. */
export function assignmentSuggestion(assignment: Assignment, stems: string[] = []): Message[] {
  if (!resemblesAssignment(assignment, stems)) return [];
  const names = assignment.exercises.flatMap(({ problem }) => problem.groups.map(({ name }) => name));
  return [{ code: "like-assignment", names }];
}
