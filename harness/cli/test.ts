import type { AssignmentScore } from "../grading/result.ts";
import type { Result } from "../judge/result.ts";
import { withRunner } from "../launch/runner.ts";
import { openUncheckedAssignment } from "../problem/assignment.ts";
import { chosenProblems } from "../problem/suite.ts";
import { assignmentScoreJson, resultJson } from "../report/formats/json.ts";
import { junit } from "../report/formats/junit.ts";
import { drawAssignmentScore } from "../report/terminal/grading.ts";
import { print, printJson } from "../report/terminal/output.ts";
import { UserError } from "../system/errors.ts";
import { isFile, writeWhole } from "../system/files.ts";
import { readFirstBytes } from "../system/tools.ts";
import type { TestOptions } from "./commands.ts";
import { exitStatus, refuseSwapped } from "./program.ts";
import { testAssignment } from "./test-assignment.ts";

export async function test(named: string | undefined, path: string | undefined, options: TestOptions): Promise<number> {
  refuseSwapped("test", named, path, options);
  if (named === undefined && options.command) throw new UserError("--command needs a problem or a folder of cases");
  const replaced = options.junit && isFile(options.junit) ? readFirstBytes(options.junit) : "";
  if (replaced && !replaced.includes("<testsuite")) {
    throw new UserError(`--junit names the report to write, but ${options.junit} exists and is not an earlier report`);
  }
  const once = (): Promise<number> => testOnce(named, path, options);
  return options.watch ? (await import("./watch.ts")).watch(named, path, options, once) : once();
}

async function testOnce(asked: string | undefined, path: string | undefined, options: TestOptions): Promise<number> {
  const results: Result[] = [];
  let lab: AssignmentScore | undefined;
  await withRunner(options.jobs, async (runner) => {
    runner.warmUp();
    for (const named of chosenProblems(asked, options.suite)) {
      const assignment = await openUncheckedAssignment(named, options);
      const tried = await testAssignment(assignment, [named, path], runner, options);
      results.push(...tried.results);
      lab = tried.overview;
    }
  });
  if (results.length === 0 && !lab) throw new UserError(`no case matches ${options.case?.join(" or ")}`);
  if (options.json) printJson({ results: results.map(resultJson), ...(lab && assignmentScoreJson(lab)) });
  else if (lab) print(drawAssignmentScore(lab));
  if (options.junit) writeWhole(options.junit, junit(results));
  const isIncomplete = lab?.standings.some(({ reason }) => reason) ?? false;
  return Math.max(exitStatus(results.map(({ verdict }) => verdict)), Number(isIncomplete));
}
