import { existsSync } from "node:fs";
import pMap from "p-map";
import { type BuiltSubmission, buildSubmission, toRunnable } from "../judge/built-submission.ts";
import { judgeCase } from "../judge/case.ts";
import type { Judge } from "../judge/judge.ts";
import { caseIdentity } from "../problem/case-data.ts";
import type { CaseData, KnownMistake, Problem } from "../problem/model.ts";
import { openProblemProgram } from "../program/open.ts";
import { scaffoldOf } from "../program/scaffold.ts";
import { fingerprintOf, type Submission } from "../program/submission.ts";
import { hashOf, readCached, writeCached } from "../system/cache.ts";
import { onlyOne, remember } from "../system/collections.ts";
import { harnessIdentity } from "../system/identity.ts";
import type { CaseRun } from "./findings/context.ts";

/** Finds the known mistake that does what the program did on every case. If several do, none is named. */
export type RecogniseMistake = (caseRuns: CaseRun[]) => Promise<KnownMistake | undefined>;

/** A known mistake's `behaviour` on a case. */
type FindBehaviour = (data: CaseData<Uint8Array>) => Promise<string>;

/** Where a checker judges, no mistake can be recognised: two programs with the same mistake need not print the same. */
export function recognisableMistakes({ judging, mistakes }: Problem): KnownMistake[] {
  return judging.kind === "comparison" ? mistakes.filter(({ hint }) => hint) : [];
}

export function openMistakeRecogniser(judge: Judge): RecogniseMistake {
  const { problem, runner } = judge;
  const known = recognisableMistakes(problem);
  const finders = new Map<KnownMistake, FindBehaviour>();

  async function agrees(mistake: KnownMistake, { read, result }: CaseRun): Promise<boolean> {
    const findBehaviour = remember(finders, mistake, () =>
      openBehaviourFinder(judge, openProblemProgram(mistake.path, problem.languageSettings)),
    );
    return result.behaviour === (await findBehaviour(read()));
  }

  return async (caseRuns) => {
    const failed = caseRuns.filter(({ result }) => result.verdict !== "AC");
    const passed = caseRuns.filter(({ result }) => result.verdict === "AC");
    let suspects = known.filter(
      (mistake) =>
        existsSync(mistake.path) &&
        failed.some(({ result }) => result.verdict === mistake.verdict) &&
        // Crashing on every case is evidence of nothing in particular.
        (mistake.verdict === "WA" || passed.length > 0),
    );
    // Failed cases first, since they rule suspects out soonest.
    const queue = [...failed, ...passed];
    while (queue.length > 0 && suspects.length > 0) {
      const batch = queue.splice(0, Math.ceil(runner.jobs / suspects.length));
      const fits = await pMap(suspects, async (mistake) => pMap(batch, (caseRun) => agrees(mistake, caseRun)));
      suspects = suspects.filter((_, index) => fits[index]?.every(Boolean));
    }
    return onlyOne(suspects);
  };
}

/** What a known mistake does on a case is kept in the cache, so that a hint costs its runs only the first time. */
function openBehaviourFinder(judge: Judge, program: Submission): FindBehaviour {
  const { comparison, limits, ignoreExitStatus } = judge.problem;
  const identity = hashOf(
    harnessIdentity(),
    JSON.stringify([comparison, limits, ignoreExitStatus, scaffoldOf(judge.problem)]),
    fingerprintOf(program),
  );
  const behaviours = new Map<string, Promise<string>>();
  let builtSubmission: Promise<BuiltSubmission> | undefined;
  return (data) => {
    const name = `behaviours/${hashOf(identity, caseIdentity(data))}`;
    return remember(behaviours, name, async () => {
      const cached = readCached(name);
      if (cached) return cached.toString();
      builtSubmission ??= buildSubmission(judge, program);
      const { verdict, behaviour } = (await judgeCase(judge, toRunnable(judge, await builtSubmission), data)).result;
      if (verdict === "AC" || verdict === "WA") writeCached(name, Buffer.from(behaviour));
      return behaviour;
    });
  };
}
