import { onTestFinished } from "vitest";
import { withBuiltSubmission } from "../judge/built-submission.ts";
import { judgeProgram, openJudge } from "../judge/judge.ts";
import type { Result } from "../judge/result.ts";
import type { Limits } from "../launch/launch.ts";
import { withRunner } from "../launch/runner.ts";
import { openProblem, type ProblemOptions } from "../problem/open.ts";
import { openProgram } from "../program/open.ts";

/** Judges in this process, with one of the harness's own long time limits cut to a second until the test ends. */
export async function judgedWithin(
  limits: Limits,
  cases: string,
  path: string,
  options: ProblemOptions = {},
): Promise<Result> {
  const { timeLimit } = limits;
  onTestFinished(() => void Object.assign(limits, { timeLimit }));
  limits.timeLimit = 1;
  const problem = await openProblem(cases, options);
  return withRunner(1, async (runner) => {
    const judge = await openJudge(problem, runner);
    return withBuiltSubmission(judge, openProgram(path, problem.languageSettings), undefined, (each) =>
      judgeProgram(judge, each),
    );
  });
}
