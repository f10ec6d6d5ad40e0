// Which of the user's programs `test` and `stress` judge, and on which exercise.
import { join, resolve } from "node:path";
import { isUntouchedBundle } from "../export/standalone.ts";
import type { StudentPrograms } from "../grading/intake/programs.ts";
import { withBuiltSubmission } from "../judge/built-submission.ts";
import { type Judge, judgeProgram } from "../judge/judge.ts";
import { languageOf, languageUnder } from "../language/languages.ts";
import type { Confinement } from "../launch/confine.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import type { Problem } from "../problem/model.ts";
import { problemFilesBeside, secretPrograms } from "../problem/secrets.ts";
import { type Candidate, type Choice, judgeCandidates, otherReadings, type SearchResult } from "../program/choice.ts";
import { chooseOnDisk, openProgram, refuseFolder } from "../program/open.ts";
import type { Submission } from "../program/submission.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, isFile, isFolder, namesIn } from "../system/files.ts";
import { isWithin, toPosix } from "../system/paths.ts";
import type { ProgramOptions } from "./options.ts";
import { givenProgram } from "./program.ts";

/** A file or a command is the program itself. A folder or a zip holds a choice of programs, or none. */
export type UserProgram = { status: "given"; submission: Submission } | SearchResult;
export type FoundProgram = Extract<UserProgram, { status: "given" | "found" }>;

export interface UserPrograms {
  /** An exercise has no `program` if the user gave none. */
  programs: { exercise: Exercise; program?: UserProgram }[];
  strays: string[];
}

export async function findUserPrograms(
  assignment: Assignment,
  path: string | undefined,
  options: ProgramOptions,
): Promise<UserPrograms> {
  const { exercises, isSingle } = assignment;
  if (isSingle) {
    const exercise = exercises[0] as Exercise;
    return { programs: [{ exercise, program: await findUserProgram(exercise.problem, path, options) }], strays: [] };
  }
  if (options.command) throw new UserError("--command is for one problem; name the folder of one exercise");
  if (path === undefined) return { programs: exercises.map((exercise) => ({ exercise })), strays: [] };
  return isFile(path) && !/\.zip$/i.test(path) ? assignFile(exercises, path) : shareOut(assignment, path);
}

/** For a user who names no program: the folder of cases itself, if it has a source that is not the problem's. */
export function programFolderOf(problems: Problem[], named: string): string | undefined {
  if (problems.some(({ reference, isCurated }) => reference || isCurated)) return undefined;
  const theirs = problems.flatMap((problem) => [
    ...secretPrograms(problem),
    ...[...problem.mistakes, ...problem.include, ...problem.handout].map(({ path }) => path),
  ]);
  const isUsers = (file: string): boolean =>
    problems.some(({ languageSettings }) => languageUnder(languageSettings, file)) &&
    !theirs.some((path) => isWithin(join(named, file), path));
  return filesUnder(named).some(isUsers) ? named : undefined;
}

/** The user's program for one problem, or undefined if the user gave none. */
export async function findUserProgram(
  problem: Problem,
  path: string | undefined,
  options: ProgramOptions,
): Promise<FoundProgram | undefined> {
  if (path !== undefined && options.command === undefined && isFolder(path)) {
    return { status: "found", ...(await chooseInFolder(problem, path)) };
  }
  const submission = givenProgram(path, options, problem.languageSettings);
  return submission && { status: "given", submission };
}

/** The program whose score counts, for a command that will not itself run every case. */
export async function decideSubmission(
  program: FoundProgram,
  judge: Judge,
  confinement: Confinement | undefined,
): Promise<Submission> {
  if (program.status === "given") return program.submission;
  const [likeliest] = program.candidates;
  const [other] = otherReadings(program);
  if (!other || judge.problem.cases.length === 0) return likeliest.open();
  const { candidate } = await judgeCandidates(program, (submission) =>
    withBuiltSubmission(judge, submission, confinement, (built) => judgeProgram(judge, built)),
  );
  return candidate.open();
}

/** Chooses as `grade` would if a student had sent this folder. */
async function chooseInFolder(problem: Problem, folder: string): Promise<Choice> {
  const assignment = { exercises: [{ name: problem.name, points: 1, problem }], isSingle: true };
  // A user may work beside the cases, where neither the checker nor a bundle of their older work is the program.
  const isBesideCases = resolve(folder) === problem.folder;
  const sources = namesIn(folder)
    .map((name) => join(folder, name))
    .filter((path) => languageOf(path) && isFile(path));
  const skipped = isBesideCases ? [...secretPrograms(problem), ...sources.filter(isUntouchedBundle)] : [];
  const asUpload = await readAsUpload(assignment, folder, skipped).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  let found = asUpload?.programs[0]?.found;
  if (found?.status !== "found") {
    // An upload may not hold a link, a broken zip or hundreds of megabytes, but the user's own folder may.
    const onDisk = chooseOnDisk(folder, problem.languageSettings);
    if (onDisk.status !== "found") {
      const { reason } = found?.reason.code === "several-programs" ? found : onDisk;
      throw refuseFolder(folder, reason, problem.languageSettings);
    }
    found = onDisk;
  }
  const [likeliest, ...others] = found.candidates;
  // The problem's files may lie in the folder. Its solution must not stand in for the user's program, or raise a doubt.
  const isProblemFile = problemFilesBeside(join(folder, likeliest.entry), problem);
  const isUsers = (path: string): boolean => !isProblemFile(join(folder, path));
  const asUsers = (candidate: Candidate, label: string): Candidate => {
    const variants = (): Candidate[] => candidate.variants().filter(({ versions }) => isUsers(versions?.other ?? ""));
    return withLabel({ ...candidate, variants }, label);
  };
  const label = isBesideCases ? join(folder, likeliest.entry) : folder;
  // Beside the cases, the programs around a `main` are its author's tools, such as a brute force and a generator.
  const isRival = ({ entry, role }: Candidate): boolean => isUsers(entry) && !(isBesideCases && role === "tied");
  const rivals = others.filter(isRival).map((other) => asUsers(other, join(folder, other.entry)));
  return {
    ...found,
    candidates: [asUsers(likeliest, label), ...rivals],
    unopened: found.unopened.filter(isUsers),
    likelyPrograms: found.likelyPrograms.filter(isUsers),
  };
}

/** One file is for the exercise that it is named for. */
async function assignFile(exercises: Exercise[], path: string): Promise<UserPrograms> {
  const { openSorter } = await import("../grading/intake/lab.ts");
  const exercise = openSorter(exercises, []).ownerOf(toPosix(path).replace(/^(\w:)?\/+/, ""));
  if (!exercise) {
    throw new UserError(`${path} is named for none of the exercises: ${exercises.map(({ name }) => name).join(", ")}`);
  }
  const submission = openProgram(path, exercise.problem.languageSettings);
  return { programs: [{ exercise, program: { status: "given", submission } }], strays: [] };
}

/** A folder or a zip is shared out among the exercises as `grade` does it. */
async function shareOut(assignment: Assignment, path: string): Promise<UserPrograms> {
  // A student may work beside the cases, where the checker is no program of theirs.
  const secrets = assignment.exercises.flatMap(({ problem }) =>
    problem.secrets.filter((secret) => secret !== problem.folder),
  );
  const { programs, strays } = await readAsUpload(assignment, path, [assignment.folder, ...secrets]);

  function withFullLabels(found: SearchResult): SearchResult {
    if (found.status !== "found" || !isFolder(path)) return found;
    const candidates = found.candidates.map((candidate) => withLabel(candidate, join(path, candidate.entry)));
    return { ...found, candidates: candidates as Choice["candidates"] };
  }

  return { programs: programs.map(({ exercise, found }) => ({ exercise, program: withFullLabels(found) })), strays };
}

async function readAsUpload(
  assignment: Pick<Assignment, "exercises" | "isSingle">,
  path: string,
  skipped: string[],
): Promise<StudentPrograms> {
  // These load the code that reads zips, which would slow the start of every test of a single file.
  const { openDownload } = await import("../grading/intake/download.ts");
  const { findPrograms } = await import("../grading/intake/programs.ts");
  const { items, close } = await openDownload(path, skipped);
  return findPrograms({ items, diskPath: isFolder(path) ? toPosix(resolve(path)) : undefined }, assignment).finally(
    close,
  );
}

function withLabel(candidate: Candidate, label: string): Candidate {
  return {
    ...candidate,
    open: () => ({ ...candidate.open(), label }),
    variants: () => candidate.variants().map((variant) => withLabel(variant, label)),
  };
}
