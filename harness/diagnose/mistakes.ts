import { existsSync } from "node:fs";
import pMap from "p-map";
import type { BuiltSubmission } from "../judge/built-submission.ts";
import { buildSubmission } from "../judge/built-submission.ts";
import { judgeCase } from "../judge/case.ts";
import type { Judge } from "../judge/judge.ts";
import type { CaseResult } from "../judge/result.ts";
import { caseIdentity } from "../problem/case-data.ts";
import type { CaseData, KnownMistake, Problem } from "../problem/model.ts";
import { openProblemProgram } from "../program/open.ts";
import { fingerprintOf, type Submission } from "../program/submission.ts";
import { hashOf, readCached, writeCached } from "../system/cache.ts";
import { onlyOne, remember } from "../system/collections.ts";
import { harnessIdentity } from "../system/identity.ts";

/** What a program did on one case. */
export interface Observation {
  read(): CaseData;
  result: CaseResult;
}

/** Finds the one known mistake that behaves as observed on every case. When none does, or several, it finds nothing. */
export type Diagnose = (observations: Observation[]) => Promise<KnownMistake | undefined>;

type Behaviour = (data: CaseData) => Promise<string>;

/** Where many outputs are right, two wrong programs never print the same. The checker's findings serve instead. */
export function recognisableMistakes({ judging, mistakes }: Problem): KnownMistake[] {
  return judging.kind === "comparison" ? mistakes.filter(({ hint }) => hint) : [];
}

export function openDiagnosis(judge: Judge): Diagnose {
  const { problem, runner } = judge;
  const known = recognisableMistakes(problem);
  const behaviourOf = new Map<KnownMistake, Behaviour>();

  async function agrees(mistake: KnownMistake, { read, result }: Observation): Promise<boolean> {
    const behave = remember(behaviourOf, mistake, () =>
      openBehaviour(judge, openProblemProgram(mistake.path, judge.problem.languageSettings)),
    );
    return result.behaviour === (await behave(read()));
  }

  return async (observations) => {
    const failed = observations.filter(({ result }) => result.verdict !== "AC");
    const passed = observations.filter(({ result }) => result.verdict === "AC");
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
      const fits = await pMap(suspects, async (mistake) => pMap(batch, (each) => agrees(mistake, each)));
      suspects = suspects.filter((_, index) => fits[index]?.every(Boolean));
    }
    return onlyOne(suspects);
  };
}

/** What a wrong solution does on a case is kept in the cache, so that a hint costs its runs only the first time. */
function openBehaviour(judge: Judge, program: Submission): Behaviour {
  const { comparison, limits, ignoreExitStatus } = judge.problem;
  const identity = hashOf(
    harnessIdentity(),
    JSON.stringify([comparison, limits, ignoreExitStatus]),
    fingerprintOf(program),
  );
  const known = new Map<string, Promise<string>>();
  let contestant: Promise<BuiltSubmission> | undefined;
  return (data) => {
    const name = `behaviours/${hashOf(identity, caseIdentity(data))}`;
    return remember(known, name, async () => {
      const kept = readCached(name);
      if (kept) return kept.toString();
      contestant ??= buildSubmission(program, judge.runner);
      const { verdict, behaviour } = (await judgeCase(judge, await contestant, data)).result;
      if (verdict === "AC" || verdict === "WA") writeCached(name, Buffer.from(behaviour));
      return behaviour;
    });
  };
}
