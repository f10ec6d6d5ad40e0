import { openExplainer } from "../diagnose/explain.ts";
import { type Generator, openGenerator } from "../diagnose/generated.ts";
import { stress } from "../diagnose/stress.ts";
import type { BuiltSubmission } from "../judge/built-submission.ts";
import { withBuiltSubmission } from "../judge/built-submission.ts";
import type { Judge } from "../judge/judge.ts";
import { blameLowUlimits } from "../judge/machine.ts";
import type { Confinement } from "../launch/confine.ts";
import type { Enforcement } from "../launch/enforcement.ts";
import { readCase } from "../problem/case-data.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import type { SourceSubmission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { looseHash } from "./copies.ts";
import { ownTexts, teacherDetailsOf } from "./dossier.ts";
import type { Assessment, TeacherDetails } from "./result.ts";

/** As it is stored. */
export type FullAssessment = Omit<Assessment, "teacherDetails"> & { teacherDetails: TeacherDetails };

export type Assess = (submission: SourceSubmission) => Promise<FullAssessment>;

const PROBES = 20;
/** A program that passes this many generated inputs before failing any is not tried on the rest. */
const CLEAN_START = 3;
const SEARCH = { runs: 100, effort: 300, seconds: 60 };

export interface Conditions {
  confinement: Confinement | undefined;
  held: Enforcement;
  seed: number;
  /** How many cases of one program to run at once. */
  concurrency: number;
  diagnosis: boolean;
}

export function openAssessor(judge: Judge, { confinement, held, seed, concurrency, diagnosis }: Conditions): Assess {
  const { problem } = judge;
  const examine = openExplainer(judge, { diagnosis });
  const generator = problem.generator && openGenerator(judge);
  let drawn: Promise<GeneratedInput[]> | undefined;
  const hidden = new Set(problem.cases.flatMap((each) => (each.visible ? [] : hashOf(readCase(problem, each).input))));

  async function failsMostProbes(from: Generator, contestant: BuiltSubmission): Promise<boolean> {
    drawn ??= from.validSample(seed, PROBES);
    const probes = await drawn;
    let [passed, failed] = [0, 0];
    for (const probe of probes) {
      const { result } = await from.judgeOn(contestant, probe);
      if (result.verdict === "AC" || result.verdict === "JE") passed++;
      else failed++;
      if ((failed === 0 && passed === CLEAN_START) || 2 * passed >= probes.length || 2 * failed > probes.length) break;
    }
    return 2 * failed > probes.length;
  }

  async function assess(submission: SourceSubmission, contestant: BuiltSubmission): Promise<FullAssessment> {
    const judged = blameLowUlimits(await examine(contestant, { concurrency }), held);
    const cases = judged.cases.map((each) => (each.visible ? each : { ...each, evidence: undefined }));
    const result = { ...judged, cases };
    const texts = await ownTexts(submission, contestant.built);
    const known = {
      result,
      sourceHash: looseHash(texts),
      teacherDetails: teacherDetailsOf(texts, submission.language.id, judged.cases),
    };
    if (!generator || cases.length === 0 || result.verdict === "JE") return { ...known, hardCoded: false };
    const passesMost = 2 * cases.filter(({ verdict }) => verdict === "AC").length > cases.length;
    const hardCoded = passesMost && !result.mistake && (await failsMostProbes(generator, contestant));
    if (result.verdict === "AC" && !hardCoded) return { ...known, hardCoded };
    const avoid = (input: string): boolean => hidden.has(hashOf(input));
    const { counterexample } = await stress(generator, contestant, { ...SEARCH, seed, avoid });
    return { ...known, hardCoded, counterexample: counterexample?.result };
  }

  return (submission) =>
    withBuiltSubmission(judge, submission, confinement, (contestant) => assess(submission, contestant));
}
