import { readFileSync } from "node:fs";
import { hashOf } from "../system/cache.ts";
import type { Files } from "../system/files.ts";
import { tidyBytes } from "../text/tidy.ts";
import type { GeneratedInput } from "./contract.ts";
import type { Case, CaseData, NamedFile, Problem } from "./model.ts";

const TEXT_FILE = /\.(txt|csv|tsv)$/i;

/** However the files were saved, a program gets UTF-8 with LF. Only `exact` leaves the bytes alone. */
export function readCase(problem: Problem, { inputFile, answerFile, answerPlace: _, files, ...rest }: Case): CaseData {
  const saved = {
    input: readFileSync(inputFile),
    answer: answerFile === undefined ? undefined : readFileSync(answerFile),
    files: readFiles([...problem.files, ...files]),
  };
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

/** A case that is in no file. It has no answer yet. */
export function generatedCase({ files, comparison }: Problem, { input, args = [] }: GeneratedInput): CaseData {
  const data = comparison.mode === "exact" ? readFiles(files) : tidyFiles(readFiles(files));
  const identity = { name: "generated", group: "generated", visible: true };
  return { ...identity, input: Buffer.from(input), args, files: data, answer: undefined };
}

export function readFiles(placed: NamedFile[]): Files {
  return new Map(placed.map(({ name, path }) => [name, readFileSync(path)]));
}

function tidyFiles(files: Files): Files {
  return new Map(Array.from(files, ([name, bytes]) => [name, TEXT_FILE.test(name) ? tidyBytes(bytes) : bytes]));
}

/** Changes with anything that a program or a checker gets from a case. */
export function caseIdentity({ asSaved, ...data }: CaseData): string {
  const { input, answer, files } = asSaved ?? data;
  const settings = JSON.stringify([data.args, data.checkerArgs, data.worth, data.comparison, answer === undefined]);
  return hashOf(settings, input, answer ?? "", ...[...files].flat());
}
