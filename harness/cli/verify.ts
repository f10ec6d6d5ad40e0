import { type Runner, withRunner } from "../launch/runner.ts";
import { type Exercise, openUncheckedAssignment } from "../problem/assignment.ts";
import type { Problem } from "../problem/model.ts";
import { chosenProblems, findSuite, locateProblem } from "../problem/suite.ts";
import { verificationJson } from "../report/formats/json.ts";
import { verificationLabels as labels } from "../report/labels/commands.ts";
import { paint, print, printJson, progress } from "../report/terminal/output.ts";
import { drawVerification } from "../report/terminal/verification.ts";
import { visible } from "../text/visible.ts";
import { unverifiable, type Verification, verifyProblem } from "../verify/verify.ts";
import type { VerifyOptions } from "./commands.ts";
import { applyLocaleAndWarn } from "./program.ts";

export async function verify(asked: string | undefined, options: VerifyOptions): Promise<number> {
  if (!options.json && (asked === undefined || locateProblem(asked, options.suite).inSuite)) {
    print(paint("dim", `${labels().suite} ${visible(findSuite(options.suite))}`));
  }
  const verifications: Verification[] = [];
  const report = (verification: Verification): void => {
    verifications.push(verification);
    if (!options.json) print(drawVerification(verification, options.update));
  };
  await withRunner(options.jobs, async (runner) => {
    for (const named of chosenProblems(asked, options.suite)) {
      await verifyAssignment(named, runner, options, report).catch((error: unknown) => {
        if (asked !== undefined) throw error;
        report(unverifiable(named, error));
      });
    }
  });
  if (options.json) printJson({ problems: verifications.map(verificationJson) });
  return Number(!verifications.every(({ sound }) => sound));
}

async function verifyAssignment(
  named: string,
  runner: Runner,
  options: VerifyOptions,
  report: (verification: Verification) => void,
): Promise<void> {
  const openExercises = async (): Promise<Exercise[]> => (await openUncheckedAssignment(named, options)).exercises;
  const onProgress = (problem: string, file = labels().rightSolutions): void =>
    progress(visible(`${problem}: ${file}`));
  for (const [index, { problem, label }] of (await openExercises()).entries()) {
    const reopen = async (): Promise<Problem> => ((await openExercises())[index] as Exercise).problem;
    try {
      report(await verifyProblem(applyLocaleAndWarn(problem), runner, { ...options, reopen, onProgress }));
    } catch (error) {
      if (label === undefined) throw error;
      report(unverifiable(label, error));
    }
  }
}
