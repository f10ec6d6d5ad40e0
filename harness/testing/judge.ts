import { onTestFinished } from "vitest";
import { withBuiltSubmission } from "../judge/built-submission.ts";
import { judgeProgram, openJudge } from "../judge/judge.ts";
import type { Result } from "../judge/result.ts";
import type { Limits } from "../launch/launch.ts";
import { withRunner } from "../launch/runner.ts";
import { openProblem, type ProblemOptions } from "../problem/open.ts";
import { openProgram } from "../program/open.ts";
import { type Tree, workspace } from "./cli.ts";

/** Judges without starting the command, which costs several times as much as a small problem's cases. */
async function judgeInProcess(cases: string, path: string, options: ProblemOptions = {}): Promise<Result> {
  const problem = await openProblem(cases, options);
  return withRunner(1, async (runner) => {
    const judge = await openJudge(problem, runner);
    return withBuiltSubmission(judge, openProgram(path, problem.languageSettings), undefined, (each) =>
      judgeProgram(judge, each),
    );
  });
}

/** Judges a program on a folder of cases, which are both among `files`. */
export function judgeFiles(files: Tree, cases = "c", program = "p"): Promise<Result> {
  const { path } = workspace(files);
  return judgeInProcess(path(cases), path(program));
}

/** Judges with one of the harness's own long time limits cut to a second until the test ends. */
export function judgedWithin(limits: Limits, cases: string, path: string, options?: ProblemOptions): Promise<Result> {
  const { timeLimit } = limits;
  onTestFinished(() => void Object.assign(limits, { timeLimit }));
  limits.timeLimit = 1;
  return judgeInProcess(cases, path, options);
}
