import pMap from "p-map";
import type { Runner } from "../launch/runner.ts";
import { generatedCase, readCase } from "../problem/case-data.ts";
import { type Case, type Problem, studentCases } from "../problem/model.ts";
import type { BuildFailure, TrialCases } from "../program/compile.ts";
import { hashOf } from "../system/cache.ts";
import { WINDOWS } from "../system/paths.ts";
import { decodeText } from "../text/decode.ts";
import { type BuiltSubmission, toRunnable } from "./built-submission.ts";
import { type CaseJudge, judgeCase } from "./case.ts";
import { type Checker, comparingChecker, functionChecker } from "./checker.ts";
import { type JudgingProgram, openExternalChecker, openJudgingProgram } from "./judging-program.ts";
import type { CaseResult, Result } from "./result.ts";
import { acceptFullGroups, scoreOf } from "./score.ts";
import { checkSource } from "./source-rules.ts";
import { overallVerdict } from "./verdict.ts";

/** A problem that is ready to judge programs. `runner` is for the problem's own programs, which are trusted. */
export interface Judge extends CaseJudge {
  problem: Problem;
  runner: Runner;
  interactor?: JudgingProgram | BuildFailure;
}

export interface JudgeOptions {
  /** Chooses the cases to run. If any is left out, the result has no score. */
  only?(testCase: Case): boolean;
  /** How many cases to run at once. */
  concurrency?: number;
  onOutput?(testCase: Case, output: Uint8Array): void;
  onProgress?(done: number, total: number): void;
}

export async function openJudge(problem: Problem, runner: Runner): Promise<Judge> {
  const { judging, languageSettings } = problem;
  const interactor =
    judging.kind === "interactor" ? await openJudgingProgram(judging, languageSettings, runner) : undefined;
  const check = await openChecker(problem, runner);
  return { problem, runner, check, interactor, onWindows: WINDOWS, hash: hashOf };
}

async function openChecker({ judging, comparison, languageSettings }: Problem, runner: Runner): Promise<Checker> {
  if (judging.kind === "comparison") return comparingChecker(comparison, WINDOWS);
  if (judging.kind === "function") return functionChecker(judging.call, decodeText);
  const checker = judging.kind === "interactor" ? judging.checker : judging;
  // An interactor that has no checker has judged the program already.
  return checker ? openExternalChecker(checker, languageSettings, runner) : () => undefined;
}

/** The verdicts, the broken source rules and the score. `diagnose/explain.ts` adds the explanation. */
export async function judgeProgram(
  judge: Judge,
  builtSubmission: BuiltSubmission,
  options: JudgeOptions = {},
): Promise<Result> {
  const { problem } = judge;
  const { built, runner, isReference } = builtSubmission;
  const eligible = isReference ? problem.cases : studentCases(problem);
  const chosen = eligible.filter(options.only ?? (() => true));
  const program = toRunnable(judge, builtSubmission);
  const results = new Map<Case, CaseResult>();
  const judgeOne = async (testCase: Case): Promise<void> => {
    const { result, output } = await judgeCase(judge, program, readCase(problem, testCase));
    results.set(testCase, result);
    options.onOutput?.(testCase, output);
    options.onProgress?.(results.size, chosen.length);
  };
  // Visible cases run first, so that a program cannot save a hidden input and print it in a visible case.
  const queue = chosen.toSorted((a, b) => Number(b.visible) - Number(a.visible));
  // One more than the jobs, so that a launcher never waits while an output is being compared.
  await pMap(queue, judgeOne, { concurrency: options.concurrency ?? runner.jobs + 1 });
  const cases = acceptFullGroups(chosen.flatMap((testCase) => results.get(testCase) ?? []));

  // A program that crashes on every case may have met a broken toolchain, which must not cost the student a grade.
  const neverWorked = cases.every(({ verdict }) => verdict === "RTE" || (problem.ignoreExitStatus && verdict === "WA"));
  let fault =
    neverWorked && built.kind === "program"
      ? await built.findToolchainFault?.(runner, trialCasesOf(problem, queue[0]))
      : undefined;
  const verdicts = built.kind === "failure" ? [built.verdict] : cases.map(({ verdict }) => verdict);
  const { findings, doubt } = await checkSource(problem, builtSubmission);
  if (doubt?.code === "rules-unsupported") fault = doubt;
  const verdict = fault ? "JE" : overallVerdict(verdicts);
  const { score, groups } = scoreOf(problem.groups, cases, findings);
  return {
    problem: problem.name,
    program: builtSubmission.label,
    verdict,
    score: verdict === "JE" || chosen.length < Math.max(1, eligible.length) ? null : score,
    message: fault ?? (built.kind === "failure" ? built.message : undefined),
    findings,
    // A rule cannot lower a score of 0.
    doubt: score > 0 || fault === doubt ? doubt : undefined,
    groups,
    limits: problem.limits,
    cases: built.kind === "failure" || fault ? [] : cases,
  };
}

/** The toolchain is tried on the first case. What it prints there may be quoted only if that case is visible. */
function trialCasesOf(problem: Problem, first: Case | undefined): TrialCases {
  const withoutInput = generatedCase(problem, { input: "" });
  const tried = first ? readCase(problem, first) : withoutInput;
  return { tried, quoted: tried.visible ? tried : withoutInput };
}
