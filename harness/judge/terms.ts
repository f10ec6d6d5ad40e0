import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Problem } from "../problem/model.ts";
import type { BuildRestrictions } from "../program/build.ts";
import type { Withheld } from "../program/data.ts";
import type { Submission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { isWithin } from "../system/paths.ts";
import { tidyBytes } from "../text/tidy.ts";

const answersOf = new WeakMap<Problem, Set<string>>();

/** What binds a contestant. */
export function buildRestrictionsOf(problem: Problem, submission: Submission): BuildRestrictions {
  const hasData = submission.kind === "source" && submission.data;
  return { rules: problem.languageSettings, isWithheld: hasData ? withheldBy(problem, submission.path) : undefined };
}

/**
 * What a program whose entry lies at `entry` must not get from its own folder: the problem's files, if they lie there,
 * and a copy of any answer, under whatever name.
 */
function withheldBy(problem: Problem, entry: string): Withheld {
  const caseFiles = new Set(problem.cases.flatMap(({ inputFile, answerFile }) => [inputFile, answerFile]));
  const secrets = problem.secrets.filter((secret) => !isWithin(entry, secret));
  return (path, bytes) =>
    caseFiles.has(resolve(path)) || secrets.some((secret) => isWithin(path, secret)) || isAnswer(problem, bytes);
}

function isAnswer(problem: Problem, bytes: Buffer): boolean {
  const files = problem.cases.flatMap(({ answerFile }) => answerFile ?? []);
  const answers = answersOf.get(problem) ?? new Set(files.map((file) => looseHash(readFileSync(file))));
  answersOf.set(problem, answers);
  return bytes.length > 0 && answers.has(looseHash(bytes));
}

function looseHash(bytes: Buffer): string {
  return hashOf(tidyBytes(bytes).toString("latin1").trim());
}
