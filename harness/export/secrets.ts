// What a hand-out must not hold, and what it may have been meant to.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { LanguageSettings } from "../language/settings.ts";
import type { Case, Problem } from "../problem/model.ts";
import { openProblemProgram } from "../program/submission.ts";
import { UserError } from "../system/errors.ts";
import { filesUnder, isFile, isFolder } from "../system/files.ts";
import { isWithin, shown } from "../system/paths.ts";
import { tidyBytes } from "../text/tidy.ts";
import type { Contents } from "./write.ts";

/** Programs are looked for by their text, since a checker may import one, and a listed file may be a copy of one. */
export function refuseSecrets(problem: Problem, files: Contents["files"]): void {
  const { reference, generator, accepted, cases, handout } = problem;
  const programs = [reference, generator?.path, ...accepted].flatMap((path) => path ?? []);
  const entries = programs.map((path) => entryOf(path, problem.languageSettings)).filter(isFile);
  const texts = entries.map((path) => tidyBytes(readFileSync(path)));
  for (const [name, content] of files) {
    const text = tidyBytes(Buffer.from(content));
    const entry = entries[texts.findIndex((secret) => secret.equals(text))];
    if (entry) throw new UserError(`the hand-out would hold ${shown(entry)}, as ${name}; students must not get that`);
  }
  const hidden = new Set(cases.filter(({ visible }) => !visible).flatMap(filesOf));
  const leak = [...handout, ...problem.files].find(({ path }) => hidden.has(path));
  if (leak)
    throw new UserError(`the hand-out would hold ${leak.name}, of a hidden case; narrow the list that names it`);
}

/** The files of the problem's folder that are not in the hand-out, and have no part in the problem that would say why. */
export function leftOut(problem: Problem, files: Contents["files"]): string[] {
  const { folder, cases, judging, reference, generator, validator, accepted, mistakes } = problem;
  const referee = judging.kind === "comparison" ? undefined : judging;
  const checker = judging.kind === "interactor" ? judging.checker : undefined;
  const programs = [
    reference,
    ...accepted,
    ...[referee, checker, generator, validator, ...mistakes].map((each) => each?.path),
  ];
  const ofCases = new Set(cases.flatMap(filesOf));
  return filesUnder(folder).filter((name) => {
    const path = join(folder, name);
    const isKnown = ofCases.has(path) || programs.some((program) => program && isWithin(path, program));
    return !isKnown && !files.has(name.normalize("NFC"));
  });
}

function entryOf(path: string, rules: LanguageSettings | undefined): string {
  const program = isFolder(path) ? openProblemProgram(path, rules) : undefined;
  return program?.kind === "source" ? program.path : path;
}

function filesOf({ inputFile, answerFile, files }: Case): string[] {
  const argsFile = inputFile.replace(/(\.in)?(\.txt|\.inp)?$/i, ".args");
  return [inputFile, argsFile, answerFile ?? [], files.map(({ path }) => path)].flat();
}
