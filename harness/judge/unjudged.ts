// Inputs that have no answer, which `judge test` runs only to show what the program prints.
import pMap from "p-map";
import { readCase } from "../problem/case-data.ts";
import type { Case } from "../problem/model.ts";
import { decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import { type BuiltSubmission, toRunnable } from "./built-submission.ts";
import { readCallRun } from "./calls/report.ts";
import { stderrExcerpt } from "./case.ts";
import type { Judge } from "./judge.ts";
import type { UnjudgedCase } from "./result.ts";
import { decideVerdict } from "./verdict.ts";

const SHOWN_LINES = 100;

export async function runUnjudged(
  judge: Judge,
  built: BuiltSubmission,
  cases: Case[],
): Promise<UnjudgedCase[] | undefined> {
  const { problem, runner } = judge;
  const program = toRunnable(judge, built);
  if (program.kind === "failure" || cases.length === 0) return undefined;
  const runOne = async (each: Case): Promise<UnjudgedCase> => {
    const launched = await program.run(readCase(problem, each));
    const run = problem.calls ? readCallRun(launched, problem.calls) : launched;
    const { message } = decideVerdict(run, undefined, problem.limits, program.diagnostics, problem.ignoreExitStatus);
    const output = excerpt(decodeOutput(run.stdout), SHOWN_LINES / 2, SHOWN_LINES / 2);
    return { name: each.name, output, stderr: stderrExcerpt(run), message };
  };
  return pMap(cases, runOne, { concurrency: runner.jobs });
}
