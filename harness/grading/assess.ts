// All that running can tell of one program: its results on the cases, and then on generated inputs.

import pMap from "p-map";
import { openExplainer } from "../diagnose/explain.ts";
import { type Generator, openGenerator } from "../diagnose/generated.ts";
import { findMends } from "../diagnose/mend.ts";
import { stress } from "../diagnose/stress.ts";
import { type BuiltSubmission, toRunnable, usedTexts, withBuiltSubmission } from "../judge/built-submission.ts";
import { judgeCase } from "../judge/case.ts";
import type { Judge } from "../judge/judge.ts";
import { blameLowUlimits } from "../judge/machine.ts";
import type { CaseResult } from "../judge/result.ts";
import type { Confinement } from "../launch/confine.ts";
import type { Enforcement } from "../launch/enforcement.ts";
import type { Runner } from "../launch/runner.ts";
import { caseIdentity, readCase } from "../problem/case-data.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import type { CaseData } from "../problem/model.ts";
import type { SourceSubmission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import type { Assessment, ExposingCase, TeacherDetails } from "./judged.ts";
import { sourceHashOf } from "./similarity/copies.ts";
import { listingOf } from "./similarity/listing.ts";

export interface RunConditions {
  confinement: Confinement | undefined;
  enforcement: Enforcement;
  seed: number;
  /** How many cases of one program to run at once. */
  concurrency: number;
  diagnosis: boolean;
}

/** What is stored of a program that has been run. */
export interface StoredResult {
  assessment: Assessment;
  teacherDetails: TeacherDetails;
}

/** Tries programs on the generated inputs of `--probe`. One with full marks that fails any shows that a case is missing. */
export interface Prober {
  /** A hash of the inputs and their answers. */
  identity: string;
  /** The indices of the inputs that a program fails. */
  findFailures(submission: SourceSubmission, runner: Runner): Promise<number[]>;
  /** `failures` has those indices for each student's key. */
  chooseExposingCases(failures: Map<string, number[]>): ExposingCase[];
}

/** How many generated inputs decide whether a program has the answers hard-coded. */
const SAMPLE_SIZE = 20;
/** A program that passes this many of them before failing any is not tried on the rest. */
const CLEAN_START = 3;
const COUNTEREXAMPLE_SEARCH = { runs: 100, effort: 300, seconds: 60 };
const MAX_HIDDEN_EVIDENCE = 30;
/** A probed program that has run out of time on this many inputs is not tried on the larger ones. */
const MAX_TIME_OUTS = 3;

export function openAssessor(
  judge: Judge,
  { confinement, enforcement, seed, concurrency, diagnosis }: RunConditions,
): (submission: SourceSubmission, runner: Runner) => Promise<StoredResult> {
  const { problem } = judge;
  const explain = openExplainer(judge, { diagnosis });
  const generator = problem.generator && openGenerator(judge);
  const hiddenCases = problem.cases.filter(({ visible }) => !visible);
  const hiddenInputs = new Set(hiddenCases.map((each) => hashOfWords(readCase(problem, each).input.toString())));
  let sample: Promise<GeneratedInput[]> | undefined;

  async function failsMostGenerated(source: Generator, builtSubmission: BuiltSubmission): Promise<boolean> {
    sample ??= source.validSample(seed, SAMPLE_SIZE);
    const inputs = await sample;
    const half = inputs.length / 2;
    let passed = 0;
    let failed = 0;
    for (const input of inputs) {
      const { result } = await source.judgeOn(builtSubmission, input);
      if (result.verdict === "AC" || result.verdict === "JE") passed++;
      else failed++;
      if ((failed === 0 && passed === CLEAN_START) || passed >= half || failed > half) break;
    }
    return failed > half;
  }

  async function assess(submission: SourceSubmission, builtSubmission: BuiltSubmission): Promise<StoredResult> {
    const explained = blameLowUlimits(await explain(builtSubmission, { concurrency }), enforcement);
    const cases = explained.cases.map((each) => (each.visible ? each : { ...each, evidence: undefined }));
    const result = { ...explained, cases };
    const texts = await usedTexts(builtSubmission.submission as SourceSubmission, builtSubmission.built);
    const teacherDetails = {
      listing: listingOf(texts, submission.language.id),
      hidden: hiddenEvidence(explained.cases),
    };
    const mends = diagnosis ? await findMends(judge, builtSubmission, result) : [];
    const assessment: Assessment = {
      result,
      sourceHash: sourceHashOf(texts),
      sourceVersion: hashOf(...[...texts].flat()).slice(0, 16),
      hardCoded: false,
      mends,
    };
    if (!generator || cases.length === 0 || result.verdict === "JE") return { assessment, teacherDetails };

    const passesMost = 2 * cases.filter(({ verdict }) => verdict === "AC").length > cases.length;
    const hardCoded = passesMost && !result.mistake && (await failsMostGenerated(generator, builtSubmission));
    if (result.verdict === "AC" && !hardCoded) return { assessment, teacherDetails };

    // The student sees the counterexample, so it must not be the input of a hidden case.
    const avoid = (input: string): boolean => hiddenInputs.has(hashOfWords(input));
    const { counterexample } = await stress(generator, builtSubmission, { ...COUNTEREXAMPLE_SEARCH, seed, avoid });
    return { assessment: { ...assessment, hardCoded, counterexample: counterexample?.result }, teacherDetails };
  }

  return (submission, runner) =>
    withBuiltSubmission({ ...judge, runner }, submission, confinement, (built) => assess(submission, built));
}

/** Two inputs that differ only in white space get the same hash. */
function hashOfWords(input: string): string {
  return hashOf(input.trim().replace(/\s+/g, " "));
}

function hiddenEvidence(cases: CaseResult[]): TeacherDetails["hidden"] {
  const hidden: TeacherDetails["hidden"] = [];
  for (const { name, visible, evidence } of cases) if (evidence && !visible) hidden.push([name, evidence]);
  return hidden.slice(0, MAX_HIDDEN_EVIDENCE);
}

/** The inputs and their answers are made first, so that a faulty generator or reference stops the grading at once. */
export async function openProber(judge: Judge, { confinement, seed }: RunConditions, count: number): Promise<Prober> {
  const generator = openGenerator(judge);
  const inputs = (await generator.validSample(seed, count)).sort((a, b) => a.input.length - b.input.length);
  if (inputs.length === 0) throw new UserError("the generator gave no input that the validator accepts");
  const cases = await pMap(inputs, generator.caseOf, { concurrency: judge.runner.jobs });

  async function failuresOf(builtSubmission: BuiltSubmission): Promise<number[]> {
    const failed: number[] = [];
    let timeOuts = 0;
    for (const [index, data] of cases.entries()) {
      const { verdict } = (await judgeCase(judge, toRunnable(judge, builtSubmission), data)).result;
      if (verdict !== "AC" && verdict !== "JE") failed.push(index);
      if (verdict === "TLE" && ++timeOuts === MAX_TIME_OUTS) break;
    }
    return failed;
  }

  return {
    identity: hashOf(...cases.map(caseIdentity)),
    findFailures: (submission, runner) =>
      withBuiltSubmission({ ...judge, runner }, submission, confinement, failuresOf),
    chooseExposingCases: (failures) =>
      chooseCover(failures).map(([index, students]) => ({ data: cases[index] as CaseData, students })),
  };
}

type ExposingInput = [index: number, students: string[]];

/**
 * Chooses a few inputs that together expose every student who fails any. Finding the very fewest is the set cover
 * problem, so the choice is greedy: take the input that exposes the most students who are left, the shortest at a tie,
 * and at the end drop any input that has become spare.
 */
export function chooseCover(failures: Map<string, number[]>): ExposingInput[] {
  const exposed = new Map<number, string[]>();
  for (const [student, indices] of failures) {
    for (const index of indices) remember(exposed, index, () => []).push(student);
  }
  const inputs = [...exposed].sort(([a], [b]) => a - b);
  const left = new Set([...exposed.values()].flat());
  const gain = ([, students]: ExposingInput): number => students.filter((student) => left.has(student)).length;
  const chosen = new Set<ExposingInput>();
  while (left.size > 0) {
    const best = inputs.reduce((most, next) => (gain(next) > gain(most) ? next : most));
    chosen.add(best);
    for (const student of best[1]) left.delete(student);
  }
  for (const input of chosen) {
    const exposedByOthers = new Set([...chosen].flatMap((other) => (other === input ? [] : other[1])));
    if (input[1].every((student) => exposedByOthers.has(student))) chosen.delete(input);
  }
  return [...chosen];
}
