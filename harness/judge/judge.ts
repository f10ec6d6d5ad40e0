import pMap from "p-map";
import type { Runner } from "../launch/runner.ts";
import { generatedCase, readCase } from "../problem/case-data.ts";
import { type Case, type Problem, studentCases } from "../problem/model.ts";
import type { BuildFailure, TrialCases } from "../program/compile.ts";
import type { BuiltSubmission } from "./built-submission.ts";
import { judgeCase } from "./case.ts";
import { type Checker, openChecker } from "./checker.ts";
import type { JudgingProgram } from "./judging-program.ts";
import { openJudgingProgram } from "./judging-program.ts";
import type { CaseResult, Result } from "./result.ts";
import { scoreOf } from "./score.ts";
import { overallVerdict } from "./verdict.ts";

/** A problem ready for programs. Its runner is for the problem's own code, which is trusted. */
export interface Judge {
  problem: Problem;
  runner: Runner;
  check: Checker;
  interactor?: JudgingProgram | BuildFailure;
}

export interface JudgeOptions {
  /** Only these cases. The result then has no score. */
  only?(each: Case): boolean;
  /** How many cases to run at once. */
  concurrency?: number;
  onOutput?(each: Case, output: Buffer): void;
  onProgress?(done: number, total: number): void;
}

export async function openJudge(problem: Problem, runner: Runner): Promise<Judge> {
  const { judging, comparison } = problem;
  const interactor =
    judging.kind === "interactor"
      ? await openJudgingProgram(judging, problem.languageSettings ?? {}, runner)
      : undefined;
  return {
    problem,
    runner,
    check: await openChecker(judging, comparison, problem.languageSettings ?? {}, runner),
    interactor,
  };
}

/** The verdicts and the score. `diagnose/examine.ts` adds the explanation. */
export async function judgeProgram(
  judge: Judge,
  contestant: BuiltSubmission,
  selection: JudgeOptions = {},
): Promise<Result> {
  const { problem } = judge;
  const { built, runner, isReference } = contestant;
  const eligible = isReference ? problem.cases : studentCases(problem);
  const chosen = eligible.filter(selection.only ?? (() => true));
  const results = new Map<Case, CaseResult>();
  const judgeOne = async (each: Case): Promise<void> => {
    const { result, output } = await judgeCase(judge, contestant, readCase(problem, each));
    results.set(each, result);
    selection.onOutput?.(each, output);
    selection.onProgress?.(results.size, chosen.length);
  };
  // Visible cases run first, before the program has seen anything that it could give away in them.
  const queue = chosen.toSorted((a, b) => Number(b.visible) - Number(a.visible));
  // One more than the jobs, so that a launcher never waits while an output is being compared.
  await pMap(queue, judgeOne, { concurrency: selection.concurrency ?? runner.jobs + 1 });
  const cases = chosen.flatMap((each) => results.get(each) ?? []);

  const neverWorked = cases.every(({ verdict }) => verdict === "RTE" || (problem.ignoreExitStatus && verdict === "WA"));
  const fault =
    neverWorked && built.kind === "program"
      ? await built.findToolchainFault?.(runner, trialCasesOf(problem, queue[0]))
      : undefined;
  const verdicts = built.kind === "failure" ? [built.verdict] : cases.map((each) => each.verdict);
  const verdict = fault ? "JE" : overallVerdict(verdicts);
  const { score, groups } = scoreOf(problem.groups, cases);
  return {
    problem: problem.name,
    program: contestant.label,
    verdict,
    score: verdict === "JE" || chosen.length < Math.max(1, eligible.length) ? null : score,
    message: fault ?? (built.kind === "failure" ? built.message : undefined),
    findings: [],
    groups,
    limits: problem.limits,
    cases: built.kind === "failure" || fault ? [] : cases,
  };
}

function trialCasesOf(problem: Problem, first: Case | undefined): TrialCases {
  const withoutInput = generatedCase(problem, { input: "" });
  const tried = first ? readCase(problem, first) : withoutInput;
  return { tried, quoted: tried.visible ? tried : withoutInput };
}
