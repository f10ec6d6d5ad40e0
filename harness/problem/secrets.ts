// Which of a problem's files are secret, and from whom. A running program must not read the problem's folder, its
// programs or any answer. A student may read the visible cases and the judging programs, and no solution or hidden case.
import { readFileSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Confinement } from "../launch/confine.ts";
import { openProblemProgram } from "../program/open.ts";
import { cacheFolder, hashOf } from "../system/cache.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder } from "../system/files.ts";
import { displayPath, isWithin, PACKAGE_ROOT } from "../system/paths.ts";
import { tidyBytes } from "../text/decode.ts";
import type { Case, NamedFile, Problem } from "./model.ts";
import { FILE_LIST_KEYS, type FileListKey } from "./settings.ts";

type Programs = Pick<Problem, "reference" | "accepted" | "generator" | "validator" | "judging">;

const answerHashes = new WeakMap<Problem, Set<string>>();

/** The value of `Problem.secrets`. The other problems of a suite are as secret as this one. */
export function secretPaths(problem: Programs & Pick<Problem, "folder" | "casesFolder">, inSuite: boolean): string[] {
  const folders = inSuite ? [dirname(problem.folder), dirname(problem.casesFolder)] : [problem.folder];
  return [...folders, ...secretPrograms(problem)];
}

export function filesOfCase({ inputFile, answerFile, files }: Omit<Case, "group" | "visible">): string[] {
  const argsFile = inputFile.replace(/(\.in)?(\.txt|\.inp)?$/i, ".args");
  return [inputFile, argsFile, answerFile ?? [], files.map(({ path }) => path)].flat();
}

/** All the problem's programs but its known mistakes, which a teacher may hand out. */
export function secretPrograms(problem: Programs): string[] {
  const { generator, validator, judging } = problem;
  const judgingProgram = judging.kind === "comparison" ? undefined : judging;
  const secondChecker = judging.kind === "interactor" ? judging.checker : undefined;
  const helpers = [generator, validator, judgingProgram, secondChecker].flatMap((program) => program?.path ?? []);
  return [...solutionsOf(problem), ...helpers];
}

function solutionsOf({ reference, accepted }: Programs): string[] {
  return reference ? [reference, ...accepted] : accepted;
}

function hiddenCasesOf({ cases }: Problem): Case[] {
  return cases.filter(({ visible }) => !visible);
}

/** Of a program that is a folder, only the entry is secret: a header beside it may be meant for the students. */
function entryOf(program: string, { languageSettings }: Problem): string {
  const opened = isFolder(program) ? openProblemProgram(program, languageSettings) : undefined;
  return opened?.kind === "source" ? opened.path : program;
}

/** A sandbox that hides a problem's answers and solutions even where they lie among the system's own files. */
export function sandboxFor({ secrets }: Pick<Problem, "secrets">, moreSecrets: string[] = []): Confinement {
  const harnessFolders = ["problems", "fixtures", "harness"].map((folder) => join(PACKAGE_ROOT, folder));
  return { kind: "sandbox", secrets: [...secrets, ...harnessFolders, cacheFolder(), ...moreSecrets] };
}

/**
 * Makes a test for the files that the program at `entry` must not get from its own folder: the problem's files, if
 * they lie there, and a copy of any answer, under whatever name.
 */
export function withheldFrom(entry: string, problem: Problem): (path: string, bytes: Buffer) => boolean {
  const isProblemFile = problemFilesBeside(entry, problem);
  // A relative path is one within an upload, and names nothing on this disk.
  return (path, bytes) => (isAbsolute(path) && isProblemFile(path)) || isAnswer(problem, bytes);
}

/** Makes a test for the files on this disk that are the problem's, and not part of the program at `entry`. */
export function problemFilesBeside(entry: string, problem: Problem): (path: string) => boolean {
  const caseFiles = new Set(problem.cases.flatMap(filesOfCase));
  // A student may work inside the problem's folder, and keeps their own files there.
  const secrets = problem.secrets.filter((secret) => !isWithin(entry, secret));
  return (path) => caseFiles.has(resolve(path)) || secrets.some((secret) => isWithin(path, secret));
}

function isAnswer(problem: Problem, bytes: Buffer): boolean {
  const readHashes = (): Set<string> => {
    const files = new Set(problem.cases.flatMap(({ answerFile }) => answerFile ?? []));
    return new Set(Array.from(files, (file) => textHash(readFileSync(file))));
  };
  const hashes = answerHashes.get(problem) ?? readHashes();
  answerHashes.set(problem, hashes);
  return bytes.length > 0 && hashes.has(textHash(bytes));
}

/** Two files with the same text have the same hash, whatever their encoding, line ends and outer white space. */
function textHash(bytes: Buffer): string {
  return hashOf(tidyBytes(bytes).toString("latin1").trim());
}

/**
 * Refuses a glob such as `*` that gives students, or their programs, an answer or a solution. The problems are checked
 * together, since what an assignment hands down to one exercise may be another's secret.
 */
export function refuseListedSecrets(problems: Problem[]): void {
  for (const problem of problems) {
    const isSolution = (path: string): boolean =>
      solutionsOf(problem).some((solution) => isWithin(path, solution) && path === entryOf(solution, problem));
    const answers = problem.cases.map(({ answerFile }) => answerFile);
    const hidden = hiddenCasesOf(problem).flatMap(({ inputFile, answerFile }) => [inputFile, answerFile]);
    const forbidden: Record<FileListKey, (string | undefined)[]> = {
      files: answers,
      handout: hidden,
      include: [...answers, ...hidden],
    };
    for (const key of FILE_LIST_KEYS) {
      const secrets = new Set(forbidden[key]);
      const leak = problems.flatMap((each) => each[key]).find(({ path }) => secrets.has(path) || isSolution(path));
      if (leak) throw new UserError(`"${key}" matches ${leak.name}, which students must not get; narrow the list`);
    }
  }
}

/**
 * Refuses a hand-out that holds a solution, the generator or any file of a hidden case. `listed` are the files that it
 * copies. Programs are looked for by their text, since a listed file may be a copy of one.
 */
export function refuseSecretsInHandOut(
  problem: Problem,
  contents: Map<string, Buffer | string>,
  listed: NamedFile[],
): void {
  const programs = [...solutionsOf(problem), ...(problem.generator ? [problem.generator.path] : [])];
  const entries = programs.map((program) => entryOf(program, problem)).filter(isFile);
  const entryByHash = new Map(entries.map((entry) => [textHash(readFileSync(entry)), entry]));
  for (const [name, content] of contents) {
    const entry = entryByHash.get(textHash(Buffer.from(content)));
    if (entry)
      throw new UserError(`the hand-out would hold ${displayPath(entry)}, as ${name}; students must not get that`);
  }
  const hiddenFiles = new Set(hiddenCasesOf(problem).flatMap(filesOfCase));
  const leak = listed.find(({ path }) => hiddenFiles.has(path));
  if (leak) {
    throw new UserError(`the hand-out would hold ${leak.name}, of a hidden case; narrow the list that names it`);
  }
}
