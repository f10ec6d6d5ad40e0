// The first step of grading: find and run the programs of a class of students, and search them for plagiarism.
// The outcome is stored in the grading folder, and loaded from there while nothing that it depends on has changed.
import { rmSync } from "node:fs";
import pMap from "p-map";
import { languagesOf } from "../language/languages.ts";
import type { Confinement } from "../launch/confine.ts";
import type { Enforcement } from "../launch/enforcement.ts";
import { type Runner, withRunner } from "../launch/runner.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import type { CaseData } from "../problem/model.ts";
import { toolchainIdentity } from "../program/build-context.ts";
import { hashOf } from "../system/cache.ts";
import { harnessIdentity } from "../system/identity.ts";
import { classFingerprint, entryChoices, resultFingerprint } from "./fingerprint.ts";
import { type GradingFolder, readChecked, type StoredFolder, writeChecked } from "./folder.ts";
import type { Enrolled } from "./gradebook/enrol.ts";
import { asJudgeError, type ExerciseGrader, openGrader, readTeacherDetails } from "./grader.ts";
import type { EntryOptions, EntryOverrides } from "./intake/programs.ts";
import { findPrograms } from "./intake/programs.ts";
import type { ExerciseAnalysis, ExposingCase, JudgedClass, JudgedExercise, JudgedStudent } from "./judged.ts";
import { findCopies } from "./similarity/copies.ts";

/** All that the outcome may depend on. `classFingerprint` covers every field. */
export interface ClassInput {
  assignment: Assignment;
  students: Enrolled[];
  /** A hash of the contents of the download that the students' files are read from. */
  downloadIdentity: string;
  /** The teacher's choices of entry, by student key. */
  entries: Map<string, EntryOverrides>;
  options: Pick<EntryOptions, "entry" | "ignore"> & { seed: number; diagnosis: boolean; probe: number | undefined };
  machine: Machine;
}

export interface Machine {
  confinement: Confinement | undefined;
  /** Which limits hold for each exercise, in the assignment's order. */
  byExercise: Enforcement[];
  /** Which limits hold for all of them. */
  overall: Enforcement;
}

/** How the judging is carried out. None of this is in the fingerprint. */
export interface ClassJob {
  folder: GradingFolder;
  /** How many programs may run at once. */
  jobs: number;
  /** The key of a student to judge again, whatever is stored. */
  appeal: string | undefined;
  onProgress(studentsDone: number, programsRun: number): void;
}

/** A loaded class, with the hashes of what it was made from. */
export interface LoadedClass {
  judged: JudgedClass;
  fingerprint: string;
  toolchains: string;
}

/** The content of `.judge/class.json`. */
interface StoredClass extends Omit<LoadedClass, "judged"> {
  version: number;
  /** A hash of the harness that wrote the file. Any other harness ignores the file, so its shape is free to change. */
  harness: string;
  judged: Omit<JudgedClass, "exercises" | "readTeacherDetails"> & {
    exercises: (Omit<ExerciseAnalysis, "exposing"> & { exposing?: StoredCase[] })[];
  };
}

/** An `ExposingCase` as JSON: its bytes are in base64, and the problem's data files, which no report shows, are left out. */
interface StoredCase extends Omit<ExposingCase, "data"> {
  data: Pick<CaseData, "name" | "group" | "visible" | "args"> & { input: string; answer: string | undefined };
}

export const CLASS_FILE = ".judge/class.json";
const VERSION = 1;

export async function loadOrJudgeClass(
  input: ClassInput,
  job: ClassJob,
): Promise<{ judged: JudgedClass; programsRun: number }> {
  const { assignment } = input;
  const { folder } = job;
  const resultFingerprints = await Promise.all(assignment.exercises.map((_, index) => resultFingerprint(input, index)));
  const fingerprint = await classFingerprint(input, resultFingerprints);
  const loaded = job.appeal === undefined ? loadClass(folder) : undefined;
  if (loaded?.fingerprint === fingerprint && (await isStillValid(loaded, assignment, folder))) {
    return { judged: loaded.judged, programsRun: 0 };
  }

  // The folder already holds the new options, so an interruption must not leave the old outcome beside them.
  rmSync(folder.path(CLASS_FILE), { force: true });
  const { judged, programsRun } = await judgeClass(input, resultFingerprints, job);
  storeClass(folder, { judged, fingerprint, toolchains: await toolchainsIdentity(judged, assignment) });
  folder.dropUnusedResults();
  return { judged, programsRun };
}

async function judgeClass(
  { assignment, students, entries, options, machine }: ClassInput,
  resultFingerprints: string[],
  { folder, jobs, appeal, onProgress }: ClassJob,
): Promise<{ judged: JudgedClass; programsRun: number }> {
  const { seed, diagnosis, probe } = options;
  const { confinement } = machine;
  const graders = new Map<Exercise, ExerciseGrader>();
  let studentsDone = 0;
  let programsRun = 0;

  async function judgeUpload(student: Enrolled, runner: Runner): Promise<Pick<JudgedStudent, "exercises" | "strays">> {
    const { programs, strays } = await findPrograms(student, assignment, options, entries.get(student.key));
    const exercises: JudgedExercise[] = [];
    for (const { exercise, found } of programs) {
      exercises.push(
        await (graders.get(exercise) as ExerciseGrader).judge(found, { runner, afresh: student.key === appeal }),
      );
    }
    return { exercises, strays };
  }

  async function judgeStudent(student: Enrolled, runner: Runner): Promise<JudgedStudent> {
    // Sharing takes two sandboxes, where a single program needs only one.
    const judging =
      graders.size > 1 ? runner.withSharedSandboxes((own) => judgeUpload(student, own)) : judgeUpload(student, runner);
    const { exercises, strays } = await judging.catch((error: unknown) => ({
      exercises: assignment.exercises.map(() => asJudgeError(error)),
      strays: [],
    }));
    onProgress(++studentsDone, programsRun);
    const { key, name, id, team, participant, late, row, gradebookIndex } = student;
    // The download's time is that of the very files that were judged, so it outranks the gradebook's.
    const times = { ...row?.times, sentAt: student.sentAt ?? row?.times?.sentAt };
    return {
      key,
      name,
      id,
      team,
      participant,
      gradebookIndex,
      late,
      times,
      entryChoices: entryChoices(assignment, entries.get(key)),
      exercises,
      strays,
    };
  }

  onProgress(0, 0);
  return withRunner(jobs, async (runner) => {
    // A class smaller than the number of jobs runs several cases of each program at once.
    const concurrency = Math.ceil(jobs / students.length);
    const common = { confinement, seed, diagnosis, probe, concurrency, folder, onRun: () => programsRun++ };
    for (const [index, exercise] of assignment.exercises.entries()) {
      const enforcement = machine.byExercise[index] as Enforcement;
      const fingerprint = resultFingerprints[index] as string;
      graders.set(exercise, await openGrader(exercise.problem, runner, { ...common, enforcement, fingerprint }));
    }

    // An appeal goes first, so that whoever has the same program gets the new result too.
    const appellant = students.find(({ key }) => key === appeal);
    const appealed = appellant && (await judgeStudent(appellant, runner));
    const judgedStudents = await pMap(
      students,
      (student) => (appealed?.key === student.key ? appealed : judgeStudent(student, runner)),
      // One more than the jobs, so that a student's files are unpacked while the others' programs run.
      { concurrency: jobs + 1 },
    );
    const analyses = [...graders.values()].map((grader, index) =>
      grader.analyse(judgedStudents.map((student) => [student, student.exercises[index] as JudgedExercise])),
    );
    const problems = assignment.exercises.map(({ problem }) => problem);
    const judged: JudgedClass = {
      seed,
      sandboxed: confinement !== undefined,
      enforced: machine.overall.enforced,
      students: judgedStudents,
      exercises: await Promise.all(analyses),
      copies: findCopies(judgedStudents, problems, (program) => readTeacherDetails(folder, program).listing),
      readTeacherDetails: (program) => readTeacherDetails(folder, program),
    };
    return { judged, programsRun };
  });
}

/** A stored class is out of date if it has a judge error, if a toolchain has changed, or if a stored result is missing. */
async function isStillValid(
  { judged, toolchains }: LoadedClass,
  assignment: Assignment,
  folder: GradingFolder,
): Promise<boolean> {
  const exercises = judged.students.flatMap((student) => student.exercises);
  const programs = exercises.flatMap(({ candidates }) => candidates);
  const hasJudgeError =
    exercises.some(({ status }) => status === "judge-error") || programs.some(({ score }) => score === null);
  if (hasJudgeError || toolchains !== (await toolchainsIdentity(judged, assignment))) return false;
  return [...new Set(programs.map(({ resultKey }) => resultKey))].every((key) => folder.recall(key));
}

/** A hash of the toolchains of the languages that the class used. Looking for the other toolchains would be slow. */
async function toolchainsIdentity({ students }: JudgedClass, { exercises }: Assignment): Promise<string> {
  const used = exercises.flatMap(({ problem }, index) => {
    const programs = students.flatMap((student) => student.exercises[index]?.candidates ?? []);
    const ids = new Set(programs.map(({ languageId }) => languageId));
    return languagesOf(problem.languageSettings).filter(({ id }) => ids.has(id));
  });
  return hashOf(...(await Promise.all(used.map(toolchainIdentity))));
}

function storeClass(folder: GradingFolder, { judged, fingerprint, toolchains }: LoadedClass): void {
  const exercises = judged.exercises.map((each) => ({ ...each, exposing: each.exposing?.map(encodeCase) }));
  const origin = { version: VERSION, harness: harnessIdentity(), fingerprint, toolchains };
  writeChecked(folder.path(CLASS_FILE), { ...origin, judged: { ...judged, exercises } } satisfies StoredClass);
}

/** Reads one file, and neither the problem nor the download. A file that is missing or damaged gives undefined. */
export function loadClass(folder: StoredFolder): LoadedClass | undefined {
  const stored = readChecked<StoredClass>(folder.path(CLASS_FILE));
  if (stored?.version !== VERSION || stored.harness !== harnessIdentity()) return undefined;
  const judged: JudgedClass = {
    ...stored.judged,
    exercises: stored.judged.exercises.map((each) => ({ ...each, exposing: each.exposing?.map(decodeCase) })),
    readTeacherDetails: (program) => readTeacherDetails(folder, program),
  };
  return { judged, fingerprint: stored.fingerprint, toolchains: stored.toolchains };
}

function encodeCase({ data, students }: ExposingCase): StoredCase {
  const { name, group, visible, args, input, answer } = data;
  const encoded = { input: input.toString("base64"), answer: answer?.toString("base64") };
  return { data: { name, group, visible, args, ...encoded }, students };
}

function decodeCase({ data, students }: StoredCase): ExposingCase {
  const input = Buffer.from(data.input, "base64");
  const answer = data.answer === undefined ? undefined : Buffer.from(data.answer, "base64");
  return { data: { ...data, input, answer, files: new Map() }, students };
}
