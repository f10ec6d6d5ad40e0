import { requireGenerator } from "../diagnose/inputs.ts";
import { openJudge } from "../judge/judge.ts";
import type { Confinement } from "../launch/confine.ts";
import { checkEnforcement, type Enforcement } from "../launch/enforcement.ts";
import { type Runner, requireSandbox, withRunner } from "../launch/runner.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { sandboxFor } from "../problem/secrets.ts";
import { checkLanguageSettings } from "../program/toolchain-fault.ts";
import { hashOf } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import { type Conditions, openAssessor } from "./assess.ts";
import { problemIdentity } from "./fingerprint.ts";
import type { ExerciseGrader } from "./marker.ts";
import { openProber } from "./probe.ts";
import type { Grading, StudentResult } from "./result.ts";

/** Refuses a grading that cannot work here. Returns its sandbox, which hides every exercise's secrets and `moreSecrets`. */
export async function checkMachine(
  { exercises }: Assignment,
  moreSecrets: string[],
  { sandbox, probe }: { sandbox: boolean; probe?: number },
): Promise<Confinement | undefined> {
  const problems = exercises.map(({ problem }) => problem);
  const probed = problems.filter(({ generator }) => generator);
  if (probe) for (const problem of probed.length > 0 ? probed : problems) requireGenerator(problem);
  const secrets = problems.flatMap((problem) => problem.secrets);
  const confinement = sandbox ? sandboxFor({ secrets }, moreSecrets) : undefined;
  if (confinement) await requireSandbox(confinement, "With --no-sandbox, students' code runs with all your rights.");
  await withRunner(1, (runner) =>
    runner.confined(confinement, async (confined) => {
      for (const { languageSettings: rules = {} } of problems) await checkLanguageSettings(rules, confined);
    }),
  );
  return confinement;
}

/** `held` has the limits that hold for every exercise. With `probe`, each that has a generator gets that many inputs. */
export async function openDesks(
  { exercises, folder }: Assignment,
  runner: Runner,
  common: Omit<Conditions, "held">,
  probe: number | undefined,
): Promise<{ desks: ExerciseGrader[]; held: Enforcement }> {
  const { confinement, seed, diagnosis } = common;
  const byLimits = new Map<string, Promise<Enforcement>>();

  async function deskOf(exercise: Exercise): Promise<ExerciseGrader> {
    const { problem } = exercise;
    const held = await remember(byLimits, JSON.stringify(problem.limits), () =>
      checkEnforcement(confinement, problem.limits),
    );
    const circumstances = JSON.stringify([seed, diagnosis, confinement !== undefined, held.enforced]);
    const fingerprint = hashOf(await problemIdentity(problem, folder), circumstances);
    const [judge, conditions] = [await openJudge(problem, runner), { ...common, held }];
    const prober = probe && problem.generator ? await openProber(judge, conditions, probe) : undefined;
    return { exercise, judge, assess: openAssessor(judge, conditions), prober, fingerprint };
  }

  const desks: ExerciseGrader[] = [];
  for (const exercise of exercises) desks.push(await deskOf(exercise));
  const held = (await Promise.all(byLimits.values())).reduce((a, b) => ({
    enforced: a.enforced.filter((limit) => b.enforced.includes(limit)),
    unmet: [...a.unmet, ...b.unmet.filter(({ limit }) => a.enforced.includes(limit))],
  }));
  return { desks, held };
}

export function exposingAt(
  { exercise, prober }: ExerciseGrader,
  rows: StudentResult[],
): NonNullable<Grading["exposing"]> {
  const failedBy = ({ exercises }: StudentResult): number[] =>
    exercises.find((work) => work.exercise === exercise)?.assessment?.failedProbes ?? [];
  const exposing = prober?.exposing(new Map(rows.map((row) => [row.key, failedBy(row)]))) ?? [];
  return exposing.map((each) => ({ ...each, exercise }));
}
