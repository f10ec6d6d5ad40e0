import { relative } from "node:path";
import { openJudge } from "../judge/judge.ts";
import type { Runner } from "../launch/runner.ts";
import { reasonOf } from "../message/message.ts";
import { casesWithoutAnswer, type Problem } from "../problem/model.ts";
import { requireCases } from "../problem/open.ts";
import { checkLanguageSettings } from "../program/toolchain-fault.ts";
import { toPosix } from "../system/paths.ts";
import type { Check } from "./check.ts";
import { checkOrphans, checkStatements } from "./files.ts";
import { checkGenerator, checkInputs } from "./inputs.ts";
import { type CatchCounts, checkAccepted, checkAnswers, checkMistakes } from "./programs.ts";
import { updateAnswers } from "./update.ts";

export interface Verification {
  problem: string;
  sound: boolean;
  checks: Check[];
  catches: CatchCounts[];
  /** What `--update` changed, as patches. */
  updates: string[];
}

export interface VerificationOptions {
  update?: boolean;
  seed: number;
  /** Opens the problem again, once `update` has written answers. */
  reopen(): Promise<Problem>;
  /** Is called with each wrong solution's file as its turn comes, and with no file for the right solutions. */
  onProgress(problem: string, file?: string): void;
}

export async function verifyProblem(
  opened: Problem,
  runner: Runner,
  options: VerificationOptions,
): Promise<Verification> {
  let judge = await openJudge(opened, runner);
  if (opened.cases.length === 0) requireCases(opened, []);
  const updates = options.update ? await updateAnswers(judge) : [];
  if (updates.length > 0) judge = await openJudge(await options.reopen(), runner);
  const { problem } = judge;
  const checks = [
    ...(await checkLanguageSettings(problem.languageSettings, runner).then(
      () => [],
      (error: unknown) => [failedCheck("rules", error)],
    )),
    await checkInputs(judge).catch((error: unknown) => failedCheck("inputs", error)),
    await checkGenerator(judge, options.seed).catch((error: unknown) => failedCheck("generator", error)),
    checkStatements(problem),
    checkOrphans(problem),
  ];
  const catches: CatchCounts[] = [];
  const missing = casesWithoutAnswer(problem).map(({ defaultAnswerFile }) =>
    toPosix(relative(problem.casesFolder, defaultAnswerFile)),
  );
  if (missing.length > 0) {
    checks.push({ name: "goldens", faults: missing.map((name) => ({ code: "missing-golden", name })) });
  } else {
    options.onProgress(problem.name);
    checks.push(await checkAnswers(judge), ...(await checkAccepted(judge)));
    const wrong = await checkMistakes(judge, (file) => options.onProgress(problem.name, file));
    checks.push(...wrong.checks);
    catches.push(...wrong.catches);
  }
  return { problem: problem.name, sound: checks.every(({ faults }) => faults.length === 0), checks, catches, updates };
}

/** The report on a problem that could not be verified at all. One such problem must not stop the others. */
export function unverifiable(problem: string, error: unknown): Verification {
  return { problem, sound: false, checks: [failedCheck("problem", error)], catches: [], updates: [] };
}

function failedCheck(name: string, error: unknown): Check {
  return { name, faults: [reasonOf(error)] };
}
