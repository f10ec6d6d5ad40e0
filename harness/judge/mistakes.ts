import { join } from "node:path";
import pMap from "p-map";
import { hashOf, remember } from "../cache.ts";
import { isFile } from "../files.ts";
import type { Mistake } from "../problem/contract.ts";
import { type CaseData, type Problem, readCase } from "../problem/model.ts";
import { openProgram } from "../run/submission.ts";
import { admit, type Contestant, type Judge, judgeCase } from "./judge.ts";
import type { CaseResult, Result } from "./result.ts";

/** What a program did on one case. */
export interface Observation {
  read(): CaseData;
  result: CaseResult;
}

/** Finds the one known mistake that behaves as observed on every case. When none does, or several, it finds nothing. */
export type Diagnose = (observations: Observation[]) => Promise<Mistake | undefined>;

export function openDiagnosis(judge: Judge): Diagnose {
  const { problem, runner } = judge;
  // Where many outputs are right, two wrong programs never print the same. The checker's findings serve instead.
  const known = problem.checker || problem.code.check ? [] : (problem.code.mistakes ?? []);
  const contestants = new Map<Mistake, Promise<Contestant>>();
  const behaviours = new Map<string, Promise<string>>();

  async function agrees(mistake: Mistake, { read, result }: Observation): Promise<boolean> {
    const contestant = remember(contestants, mistake, () => admit(openProgram(mistakePath(problem, mistake)), runner));
    const data = read();
    const behave = async (): Promise<string> => (await judgeCase(judge, await contestant, data)).result.behaviour;
    return result.behaviour === (await remember(behaviours, hashOf(mistake.file, data.input, ...data.args), behave));
  }

  return async (observations) => {
    const failed = observations.filter(({ result }) => result.verdict !== "AC");
    const passed = observations.filter(({ result }) => result.verdict === "AC");
    let suspects = known.filter(
      (mistake) =>
        isFile(mistakePath(problem, mistake)) &&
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
    return suspects.length === 1 ? suspects[0] : undefined;
  };
}

export function observationsOf(problem: Problem, { cases }: Result): Observation[] {
  const fixtures = new Map(problem.cases.map((each) => [each.name, each]));
  return cases.flatMap((result) => {
    const fixture = fixtures.get(result.name);
    return fixture ? [{ read: () => readCase(problem, fixture), result }] : [];
  });
}

export function withMistake(result: Result, mistake: Mistake | undefined): Result {
  return mistake ? { ...result, hints: [mistake.hint, ...result.hints] } : result;
}

export function mistakePath({ home = "" }: Problem, { file }: Mistake): string {
  return join(home, "submissions/wrong", file);
}
