// The program inside a Gradescope autograder. Its one argument is the /autograder folder.
// `judge export` tries it out with `--rehearse <exercise> [right program]`, in the folder of the manifest.

import { readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { openExplainer } from "../../diagnose/explain.ts";
import { openDownload } from "../../grading/intake/download.ts";
import { findPrograms } from "../../grading/intake/programs.ts";
import { withBuiltSubmission } from "../../judge/built-submission.ts";
import { type JudgeOptions, openJudge } from "../../judge/judge.ts";
import { judgeErrorOf, type Result } from "../../judge/result.ts";
import type { Confinement } from "../../launch/confine.ts";
import { type Runner, whySupervisorCannotStart, withRunner } from "../../launch/runner.ts";
import { followLocaleOf } from "../../message/locale.ts";
import { Refusal, reasonOf, say } from "../../message/message.ts";
import type { Exercise } from "../../problem/assignment.ts";
import type { Problem } from "../../problem/model.ts";
import { sandboxFor } from "../../problem/secrets.ts";
import type { Choice } from "../../program/choice.ts";
import { type JudgedChoice, judgeCandidates } from "../../program/choice.ts";
import { UserError } from "../../system/errors.ts";
import { writeWhole } from "../../system/files.ts";
import { selfTestExport } from "../self-test.ts";
import { type Outcome, type Results, resultsOf } from "./results.ts";

/** `manifest.json`. Its paths are relative to the zip's root. */
export interface Manifest {
  /** JSON cannot hold a problem's `check` function, so that is loaded from the module that `judging` names. */
  exercises: Exercise[];
  isSingle: boolean;
  maxScore: number;
  entry?: string;
}

const [firstArgument = "/autograder", exerciseName, rightProgram] = process.argv.slice(2);
try {
  if (firstArgument === "--rehearse") {
    const { problem } = readManifest().exercises.find(({ name }) => name === exerciseName) as Exercise;
    const failures = await withRunner(1, async (runner) =>
      selfTestExport(await openJudge(problem, runner), rightProgram),
    );
    console.log(JSON.stringify(failures));
  } else {
    const root = resolve(firstArgument);
    const resultsFile = join(root, "results/results.json");
    rmSync(resultsFile, { force: true });
    process.chdir(join(root, "source"));
    writeWhole(resultsFile, JSON.stringify(await autograde(root, readManifest()), null, 1));
  }
} catch (error) {
  // With no results, Gradescope reports a fault of the autograder. Any results would be taken for a grade.
  console.error(`judge error: ${say(reasonOf(error))}`);
  process.exitCode = 2;
}

function readManifest(): Manifest {
  const manifest: Manifest = JSON.parse(readFileSync("manifest.json", "utf8"));
  for (const { judging } of manifest.exercises.map(({ problem }) => problem)) {
    if (judging.kind !== "function") continue;
    const code = createRequire(import.meta.url)(resolve(judging.path));
    judging.call = code.check.bind(code);
  }
  return manifest;
}

async function autograde(root: string, manifest: Manifest): Promise<Results> {
  const { exercises, entry } = manifest;
  followLocaleOf(exercises[0]?.problem ?? {});
  const { items } = await openDownload(join(root, "submission"), []);
  const { programs, strays } = await findPrograms({ items }, manifest, { entry });
  const confinement = programs.some(({ found }) => found.status === "found")
    ? await strongestConfinement(root)
    : undefined;

  return withRunner(1, async (runner) => {
    // With no sandbox, one exercise's program could leave a hidden input in /tmp for the next one to print.
    // So what the student is shown comes from runs before any hidden case.
    const visibleRuns = new Map<Exercise, Result>();
    for (const { exercise, found } of confinement?.kind === "user" && programs.length > 1 ? programs : []) {
      if (found.status !== "found") continue;
      const { result } = await judgeChoice(exercise.problem, found, runner, confinement, ({ visible }) => visible);
      visibleRuns.set(exercise, result);
    }
    const outcomes: Outcome[] = [];
    for (const { exercise, found } of programs) {
      if (found.status !== "found") {
        outcomes.push({ exercise, reason: found.reason });
        continue;
      }
      const { result, doubt } = await judgeChoice(exercise.problem, found, runner, confinement);
      outcomes.push({ exercise, result: withOutputFrom(visibleRuns.get(exercise), result), doubt });
    }
    return resultsOf(outcomes, strays, manifest);
  });
}

async function judgeChoice(
  problem: Problem,
  choice: Choice,
  runner: Runner,
  confinement: Confinement | undefined,
  only?: JudgeOptions["only"],
): Promise<JudgedChoice<Result>> {
  const judge = await openJudge(problem, runner);
  const explain = openExplainer(judge);
  // One case at a time, so that every visible case has ended before a hidden one starts.
  const judged = await judgeCandidates(choice, (submission) =>
    withBuiltSubmission(judge, submission, confinement, (built) => explain(built, { concurrency: 1, only })),
  );
  const judgeError = judgeErrorOf(judged.result);
  const { verdict, doubt } = judged.result;
  if (verdict === "JE" && judgeError && !doubt) throw new Refusal(judgeError);
  return { ...judged, doubt: judged.doubt ?? doubt };
}

/** The scores of the whole run, with only what the program printed in its run on the visible cases. */
function withOutputFrom(visibleRun: Result | undefined, whole: Result): Result {
  if (!visibleRun || whole.verdict === "AC") return whole;
  const { message, findings, cases } = visibleRun;
  return { ...whole, message, findings, cases: [...cases, ...whole.cases.filter(({ visible }) => !visible)] };
}

async function strongestConfinement(root: string): Promise<Confinement> {
  const sandbox = sandboxFor({ secrets: [root] });
  if ((await whySupervisorCannotStart(sandbox)) === undefined) return sandbox;
  const obstacle = await whySupervisorCannotStart({ kind: "user" });
  if (obstacle === undefined) return { kind: "user" };
  throw new UserError(`the program can run neither in a sandbox nor as another user: ${obstacle}`);
}
