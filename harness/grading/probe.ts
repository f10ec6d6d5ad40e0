// The class tests the cases: a program with full marks that fails a generated input shows a case that is missing.
import pMap from "p-map";
import { openGenerator } from "../diagnose/generated.ts";
import type { BuiltSubmission } from "../judge/built-submission.ts";
import { withBuiltSubmission } from "../judge/built-submission.ts";
import { judgeCase } from "../judge/case.ts";
import type { Judge } from "../judge/judge.ts";
import { caseIdentity } from "../problem/case-data.ts";
import type { CaseData } from "../problem/model.ts";
import type { Submission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import type { Conditions } from "./assess.ts";

export interface Prober {
  /** Changes with the inputs. */
  identity: string;
  /** The indices of the inputs that a program fails. */
  failedBy(submission: Submission): Promise<number[]>;
  exposing(failures: Map<string, number[]>): Exposing[];
}

/** A generated case that would cost these students, by their keys, their full marks. */
export interface Exposing {
  data: CaseData;
  students: string[];
}

/** A program that has run out of time on this many inputs is not kept waiting on the larger ones. */
const MAX_TIME_OUTS = 3;

/** The inputs and their answers are made first, so that a faulty generator or solution stops the grading at once. */
export async function openProber(judge: Judge, { confinement, seed }: Conditions, count: number): Promise<Prober> {
  const generator = openGenerator(judge);
  const inputs = (await generator.validSample(seed, count)).sort((a, b) => a.input.length - b.input.length);
  if (inputs.length === 0) throw new UserError("the generator gave no input that the validator accepts");
  const cases = await pMap(inputs, generator.caseOf, { concurrency: judge.runner.jobs });

  async function failuresOf(contestant: BuiltSubmission): Promise<number[]> {
    const failed: number[] = [];
    let timeOuts = 0;
    for (const [index, data] of cases.entries()) {
      const { verdict } = (await judgeCase(judge, contestant, data)).result;
      if (verdict !== "AC" && verdict !== "JE") failed.push(index);
      if (verdict === "TLE" && ++timeOuts === MAX_TIME_OUTS) break;
    }
    return failed;
  }

  return {
    identity: hashOf(...cases.map(caseIdentity)),
    failedBy: (submission) => withBuiltSubmission(judge, submission, confinement, failuresOf),
    exposing: (failures) =>
      coverOf(failures).map(([index, students]) => ({ data: cases[index] as CaseData, students })),
  };
}

/**
 * Few inputs that together expose every student, each with all whom it exposes. The very fewest is a set cover, so this
 * takes the input that exposes the most who are left, the shortest at a tie, and at the end drops any that is spare.
 */
export function coverOf(failures: Map<string, number[]>): [index: number, students: string[]][] {
  const exposed = new Map<number, string[]>();
  for (const [student, indices] of failures)
    for (const index of indices) remember(exposed, index, () => []).push(student);
  const candidates = [...exposed].sort(([a], [b]) => a - b);
  const left = new Set([...exposed.values()].flat());
  const gain = ([, students]: [number, string[]]): number => students.filter((student) => left.has(student)).length;
  const chosen = new Set<[number, string[]]>();
  while (left.size > 0) {
    const best = candidates.reduce((most, next) => (gain(next) > gain(most) ? next : most));
    chosen.add(best);
    for (const student of best[1]) left.delete(student);
  }
  for (const input of chosen) {
    const byOthers = new Set([...chosen].flatMap((other) => (other === input ? [] : other[1])));
    if (input[1].every((student) => byOthers.has(student))) chosen.delete(input);
  }
  return [...chosen];
}
