import type { AssignmentScore } from "../grading/result.ts";
import type { Result } from "../judge/result.ts";
import { withRunner } from "../launch/runner.ts";
import { openUncheckedAssignment } from "../problem/assignment.ts";
import { chosenProblems } from "../problem/suite.ts";
import { overviewJson, resultJson } from "../report/json.ts";
import { junit } from "../report/junit.ts";
import { drawOverview } from "../report/standings.ts";
import { print, printJson } from "../report/style.ts";
import { UserError } from "../system/errors.ts";
import { isFile, writeWhole } from "../system/files.ts";
import { startOf } from "../system/tools.ts";
import type { TestFlags } from "./commands.ts";
import { exitStatus, refuseSwapped } from "./program.ts";
import { testAssignment } from "./test-assignment.ts";

export async function test(named: string | undefined, path: string | undefined, flags: TestFlags): Promise<number> {
  refuseSwapped("test", named, path, flags);
  if (named === undefined && flags.command) throw new UserError("--command needs a problem or a folder of cases");
  const replaced = flags.junit && isFile(flags.junit) ? startOf(flags.junit) : "";
  if (replaced && !replaced.includes("<testsuite")) {
    throw new UserError(`--junit names the report to write, but ${flags.junit} exists and is not an earlier report`);
  }
  const once = (): Promise<number> => testOnce(named, path, flags);
  return flags.watch ? (await import("./watch.ts")).watch(named, path, flags, once) : once();
}

async function testOnce(asked: string | undefined, path: string | undefined, flags: TestFlags): Promise<number> {
  const results: Result[] = [];
  let lab: AssignmentScore | undefined;
  await withRunner(flags.jobs, async (runner) => {
    runner.warmUp();
    for (const named of chosenProblems(asked, flags.suite)) {
      const assignment = await openUncheckedAssignment(named, flags);
      const tried = await testAssignment(assignment, [named, path], runner, flags);
      results.push(...tried.results);
      lab = tried.overview;
    }
  });
  if (results.length === 0 && !lab) throw new UserError(`no case matches ${flags.case?.join(" or ")}`);
  if (flags.json) printJson({ results: results.map(resultJson), ...(lab && overviewJson(lab)) });
  else if (lab) print(drawOverview(lab));
  if (flags.junit) writeWhole(flags.junit, junit(results));
  const isIncomplete = lab?.standings.some(({ reason }) => reason) ?? false;
  return Math.max(exitStatus(results.map(({ verdict }) => verdict)), Number(isIncomplete));
}
