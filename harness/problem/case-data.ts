import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { namesCalledIn } from "../language/outline.ts";
import { hashOf } from "../system/cache.ts";
import { joinWords } from "../system/command-line.ts";
import { type Files, writeWhole } from "../system/files.ts";
import { toPosix } from "../system/paths.ts";
import { tidyBytes } from "../text/decode.ts";
import type { GeneratedInput } from "./contract.ts";
import type { Case, CaseData, NamedFile, Problem } from "./model.ts";

const TEXT_FILE = /\.(txt|csv|tsv)$/i;

/** However the files were saved, a program gets UTF-8 with LF. Only `exact` leaves the bytes alone. */
export function readCase(problem: Problem, each: Case): CaseData {
  const { inputFile: _input, answerFile: _answer, defaultAnswerFile: _default, held: _held, files, ...rest } = each;
  const saved = { input: savedInput(each), answer: savedAnswer(each), files: readFiles([...problem.files, ...files]) };
  if (problem.comparison.mode === "exact") return { ...rest, ...saved };
  const tidy = {
    input: tidyBytes(saved.input),
    answer: saved.answer && tidyBytes(saved.answer),
    files: tidyFiles(saved.files),
  };
  const isChanged =
    tidy.input !== saved.input || [...tidy.files].some(([name, bytes]) => bytes !== saved.files.get(name));
  return { ...rest, ...tidy, asSaved: isChanged ? saved : undefined };
}

export function savedInput({ held, inputFile }: Case): Buffer {
  return held ? Buffer.from(held.input) : readFileSync(inputFile);
}

export function savedAnswer({ held, answerFile }: Case): Buffer | undefined {
  if (held) return Buffer.from(held.answer);
  return answerFile === undefined ? undefined : readFileSync(answerFile);
}

/** Tells the teacher where a case's input is: `secret/1.in`, or `soma.doctest (3)`. */
export function inputName({ casesFolder }: Problem, { inputFile, held, name }: Case): string {
  return toPosix(relative(casesFolder, inputFile)) + (held ? ` (${name})` : "");
}

const calledNames = new WeakMap<Problem, Set<string>>();

/** In a function exercise, the names that the cases call. They tell which of a student's files is the solution. */
export function namesCalledBy(problem: Problem): Set<string> | undefined {
  if (!problem.calls) return undefined;
  const namesOf = (each: Case): string[] => namesCalledIn(readCase(problem, each).input.toString());
  if (!calledNames.has(problem)) calledNames.set(problem, new Set(problem.cases.flatMap(namesOf)));
  return calledNames.get(problem);
}

/** Makes a case of a generated input, with no answer yet. */
export function generatedCase({ files, comparison }: Problem, { input, args = [] }: GeneratedInput): CaseData {
  const data = comparison.mode === "exact" ? readFiles(files) : tidyFiles(readFiles(files));
  const identity = { name: "generated", group: "generated", visible: true };
  return { ...identity, input: Buffer.from(input), args, files: data, answer: undefined };
}

export function readFiles(named: NamedFile[]): Files {
  return new Map(named.map(({ name, path }) => [name, readFileSync(path)]));
}

function tidyFiles(files: Files): Files {
  return new Map(Array.from(files, ([name, bytes]) => [name, TEXT_FILE.test(name) ? tidyBytes(bytes) : bytes]));
}

/** A hash that changes with anything that a program or a checker gets from a case. */
export function caseIdentity({ asSaved, ...data }: CaseData<Uint8Array>): string {
  const { input, answer, files } = asSaved ?? data;
  const { args, checkerArgs, worth, comparison, failMessage } = data;
  const settings = JSON.stringify([args, checkerArgs, worth, comparison, failMessage, answer === undefined]);
  return hashOf(settings, input, answer ?? "", ...[...files].flat());
}

/** A case as the files of our own layout, with the bytes that it was saved with. */
export function caseFiles({ name, args, asSaved, ...tidied }: CaseData): Files {
  const { input, answer } = asSaved ?? tidied;
  const files: Files = new Map([[`${name}.in`, input]]);
  if (answer) files.set(`${name}.out`, answer);
  if (args.length > 0) files.set(`${name}.args`, Buffer.from(`${joinWords(args)}\n`));
  return files;
}

export function savedName({ input, args }: CaseData): string {
  return `stress-${hashOf(input, ...args).slice(0, 8)}`;
}

/** Saves a generated case and returns its input's path. The name is a hash of the input, so no other case is lost. */
export function saveCase(folder: string, data: CaseData, { answer }: Problem): string {
  const name = savedName(data);
  // A problem with an `answer` function has a random program, whose output could never match a saved answer.
  const files = caseFiles({ ...data, name, answer: answer ? undefined : data.answer });
  for (const [file, bytes] of files) writeWhole(join(folder, file), bytes);
  return join(folder, `${name}.in`);
}
