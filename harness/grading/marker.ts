import type { Judge } from "../judge/judge.ts";
import { judgeErrorOf } from "../judge/result.ts";
import { scoreOf } from "../judge/score.ts";
import { reasonOf } from "../message/message.ts";
import type { Exercise } from "../problem/assignment.ts";
import { studentCases } from "../problem/model.ts";
import type { SourceSubmission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import type { Assess, FullAssessment } from "./assess.ts";
import { shippedTest } from "./copies.ts";
import { submissionIdentity } from "./fingerprint.ts";
import type { GradingFolder } from "./folder.ts";
import type { Found } from "./intake/program.ts";
import type { Prober } from "./probe.ts";
import {
  type Assessment,
  type ExerciseResult,
  NO_TEACHER_DETAILS,
  type StudentFlag,
  type TeacherDetails,
} from "./result.ts";
import { judgeCandidates } from "./settle.ts";

/** One exercise, ready for programs. */
export interface ExerciseGrader {
  exercise: Exercise;
  judge: Judge;
  assess: Assess;
  prober?: Prober;
  /** Of all that an assessment depends on, the program aside. */
  fingerprint: string;
}

/** With `afresh`, what an earlier grading stored for the program is not used. */
export type Marker = (found: Found, afresh: boolean) => Promise<ExerciseResult>;

/** A program that is unchanged, or another's twin, is not run again. `onJudged` is called for each that is. */
export function openMarker(desk: ExerciseGrader, folder: GradingFolder, onJudged: () => void): Marker {
  const { exercise, prober, fingerprint } = desk;
  const { problem } = exercise;
  const assessments = new Map<string, Promise<Assessment>>();
  const isShipped = shippedTest(problem);

  async function assess(submission: SourceSubmission, afresh: boolean): Promise<Assessment> {
    const key = hashOf(fingerprint, await submissionIdentity(submission));
    return remember(assessments, key, async () => {
      const kept = afresh ? undefined : folder.recall<FullAssessment>(key);
      if (kept) return { ...kept, teacherDetails: teacherDetailsUnder(key) };
      const fresh = await desk.assess(submission);
      onJudged();
      // A judge error is tried again the next time, when the toolchain may be there.
      if (fresh.result.verdict !== "JE") folder.store(key, fresh);
      return { ...fresh, teacherDetails: teacherDetailsUnder(key) };
    });
  }

  function teacherDetailsUnder(key: string): () => TeacherDetails {
    return () => folder.recall<FullAssessment>(key)?.teacherDetails ?? NO_TEACHER_DETAILS;
  }

  async function probe(submission: SourceSubmission, { identity, failedBy }: Prober): Promise<number[]> {
    const key = hashOf(fingerprint, identity, await submissionIdentity(submission));
    const failed = folder.recall<number[]>(key) ?? (await failedBy(submission));
    folder.store(key, failed);
    return failed;
  }

  async function judge(submission: SourceSubmission, afresh: boolean): Promise<ExerciseResult> {
    const { label, source } = submission;
    const flags: StudentFlag[] = (await isShipped(source)) ? ["shipped-solution"] : [];
    const assessment = await assess(submission, afresh);
    const sent = { ...blankWork(exercise), sourceHash: assessment.sourceHash, flags };
    const { verdict, cases } = assessment.result;
    if (verdict === "JE") return { ...sent, status: "judge-error", reason: judgeErrorOf(assessment.result) ?? null };
    const { score, groups } = scoreOf(
      problem.groups,
      verdict === "CE" ? studentCases(problem).map(({ group }) => ({ group, verdict })) : cases,
    );
    const failedProbes = prober && score === 100 ? await probe(submission, prober) : undefined;
    const result = { ...assessment.result, program: label, score, groups };
    const whole = { ...assessment, result, failedProbes };
    return {
      ...sent,
      status: "graded",
      score,
      teacherDetails: whole.teacherDetails,
      assessment: whole,
      flags: [...flagsOf(whole), ...flags],
    };
  }

  async function mark(found: Found, afresh: boolean): Promise<ExerciseResult> {
    if (found.status !== "found") return { ...blankWork(exercise), ...found };
    const { trial, doubt } = await judgeCandidates(found, (submission) => judge(submission, afresh));
    if (!doubt) return trial;
    const flags = trial.flags.filter((flag) => flag === "shipped-solution");
    return { ...trial, status: "needs-review", reason: doubt, score: null, assessment: undefined, flags };
  }

  return (found, afresh) => mark(found, afresh).catch((error: unknown) => faultyWork(exercise, error));
}

/** Whatever goes wrong with one student, the rest of the class is graded. */
export function faultyWork(exercise: Exercise, error: unknown): ExerciseResult {
  return { ...blankWork(exercise), status: "judge-error", reason: reasonOf(error) };
}

function blankWork(exercise: Exercise): Omit<ExerciseResult, "status"> {
  return { exercise, reason: null, score: null, flags: [], sameAs: [], note: null, sourceHash: null };
}

function flagsOf({ result, failedProbes, hardCoded }: Assessment): StudentFlag[] {
  const flags: StudentFlag[] = [];
  if (result.unstable) flags.push("unstable");
  if (failedProbes?.length) flags.push("fails-generated");
  if (hardCoded) flags.push("hard-coded");
  return flags;
}
