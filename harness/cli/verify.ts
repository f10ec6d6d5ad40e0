import { withRunner } from "../launch/runner.ts";
import { followLocaleOf } from "../message/locale.ts";
import { openUncheckedAssignment } from "../problem/assignment.ts";
import { hasAssignmentFile } from "../problem/assignment-settings.ts";
import { chosenProblems, findSuite, locateProblem } from "../problem/suite.ts";
import { verificationLabels as labels } from "../report/labels/commands.ts";
import { paint, print, printJson, progress } from "../report/style.ts";
import { drawVerification, verificationJson } from "../report/verification.ts";
import { visible } from "../text/visible.ts";
import { unverifiable, type Verification, verifyProblem } from "../verify/verify.ts";
import type { VerifyOptions } from "./commands.ts";

export async function verify(asked: string | undefined, options: VerifyOptions): Promise<number> {
  const problems: Verification[] = [];
  const onProgress = (problem: string, file = labels().rightSolutions): void =>
    progress(visible(`${problem}: ${file}`));
  if (!options.json && (asked === undefined || locateProblem(asked, options.suite).inSuite))
    print(paint("dim", `${labels().suite} ${visible(findSuite(options.suite))}`));
  const names = (await exercisesOf(asked, options)) ?? chosenProblems(asked, options.suite);
  await withRunner(options.jobs, async (runner) => {
    for (const named of names) {
      const verification = await verifyProblem(named, runner, { ...options, onOpen: followLocaleOf, onProgress }).catch(
        (error: unknown) => {
          if (named === asked) throw error;
          return unverifiable(named, error);
        },
      );
      problems.push(verification);
      if (!options.json) print(drawVerification(verification, options.update));
    }
  });
  if (options.json) printJson({ problems: problems.map(verificationJson) });
  return Number(!problems.every(({ sound }) => sound));
}

/** Where each exercise's problem lies, if what was asked for is an assignment's folder. */
async function exercisesOf(asked: string | undefined, options: VerifyOptions): Promise<string[] | undefined> {
  if (asked === undefined || !hasAssignmentFile(locateProblem(asked, options.suite).folder)) return undefined;
  const { exercises } = await openUncheckedAssignment(asked, options);
  return exercises.map(({ problem }) => problem.archive ?? problem.folder);
}
