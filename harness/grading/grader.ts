// Judges the class's programs for one exercise, and runs none whose result is already stored.
import { classMendNote, mendNote } from "../diagnose/mend.ts";
import { buildReference } from "../judge/built-submission.ts";
import { type Judge, judgeProgram, openJudge } from "../judge/judge.ts";
import { judgeErrorOf } from "../judge/result.ts";
import { scoreOf } from "../judge/score.ts";
import type { Runner } from "../launch/runner.ts";
import { reasonOf } from "../message/message.ts";
import { type Problem, studentCases } from "../problem/model.ts";
import { judgeCandidates, type SearchResult } from "../program/choice.ts";
import type { SourceSubmission } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { remember } from "../system/collections.ts";
import { openAssessor, openProber, type Prober, type RunConditions, type StoredResult } from "./assess.ts";
import { submissionIdentity } from "./fingerprint.ts";
import type { GradingFolder, StoredFolder } from "./folder.ts";
import {
  type Assessment,
  chosenProgram,
  type ExerciseAnalysis,
  type JudgedExercise,
  type JudgedProgram,
  type JudgedStudent,
  NO_TEACHER_DETAILS,
  type TeacherDetails,
} from "./judged.ts";
import { isCopyOfAny, shippedSolutions } from "./similarity/copies.ts";

export interface ExerciseGrader {
  judge(found: SearchResult, job: StudentJob): Promise<JudgedExercise>;
  /** Looks at the whole class, once every student has been judged. */
  analyse(results: [JudgedStudent, JudgedExercise][]): Promise<ExerciseAnalysis>;
}

/** How one student's programs are judged. */
export interface StudentJob {
  /** The student's own runner, which gives each program its sandboxes. */
  runner: Runner;
  /** The results that an earlier grading stored for the candidates are not used. */
  afresh: boolean;
}

export interface GraderSetup extends RunConditions {
  /** A hash of all that a program's result depends on, apart from the program. */
  fingerprint: string;
  folder: GradingFolder;
  /** How many generated inputs to try on each program with full marks. */
  probe: number | undefined;
  /** Called for each program that had to be run. */
  onRun(): void;
}

export async function openGrader(problem: Problem, runner: Runner, setup: GraderSetup): Promise<ExerciseGrader> {
  const { fingerprint, folder, probe } = setup;
  const judge = await openJudge(problem, runner);
  const prober = probe && problem.generator ? await openProber(judge, setup, probe) : undefined;
  const assess = openAssessor(judge, setup);
  const solutions = shippedSolutions(problem);
  // Students with the same program share one assessment.
  const assessments = new Map<string, Promise<Assessment>>();

  async function recallOrAssess(submission: SourceSubmission, key: string, job: StudentJob): Promise<Assessment> {
    const stored = job.afresh ? undefined : folder.recall<StoredResult>(key);
    if (stored) return stored.assessment;
    const fresh = await assess(submission, job.runner);
    setup.onRun();
    // A judge error is tried again the next time, when the toolchain may be there.
    if (fresh.assessment.result.verdict !== "JE") folder.store(key, fresh);
    return fresh.assessment;
  }

  async function recallOrProbe(
    submission: SourceSubmission,
    resultKey: string,
    using: Prober,
    job: StudentJob,
  ): Promise<number[]> {
    const key = hashOf(resultKey, using.identity);
    const failed = folder.recall<number[]>(key) ?? (await using.findFailures(submission, job.runner));
    folder.store(key, failed);
    return failed;
  }

  async function judgeSubmission(submission: SourceSubmission, job: StudentJob): Promise<JudgedProgram> {
    const { label, source, language } = submission;
    const isShipped = await isCopyOfAny(source, solutions);
    const resultKey = hashOf(fingerprint, await submissionIdentity(submission));
    const assessment = await remember(assessments, resultKey, () => recallOrAssess(submission, resultKey, job));
    const program = { label, languageId: language.id, resultKey, isShipped };
    const { verdict, cases } = assessment.result;
    if (verdict === "JE") return { ...program, score: null, assessment };

    // A stored result is scored again, since the groups' points may have changed.
    const outcomes = verdict === "CE" ? studentCases(problem).map(({ group }) => ({ group, verdict })) : cases;
    const { score, groups } = scoreOf(problem.groups, outcomes, assessment.result.findings);
    const failedProbes = prober && score === 100 ? await recallOrProbe(submission, resultKey, prober, job) : undefined;
    const result = { ...assessment.result, program: label, score, groups };
    return { ...program, score, assessment: { ...assessment, result, failedProbes } };
  }

  async function judgeFound(found: SearchResult, job: StudentJob): Promise<JudgedExercise> {
    if (found.status !== "found") {
      const { status, reason, candidates = [] } = found;
      // The student goes to review in any case, so a candidate that cannot be opened is only left off the page.
      const tried = await Promise.allSettled(candidates.map(async ({ open }) => judgeSubmission(open(), job)));
      return { status, reason, candidates: tried.flatMap((each) => (each.status === "fulfilled" ? each.value : [])) };
    }
    const { result, results, doubt } = await judgeCandidates(found, (submission) => judgeSubmission(submission, job));
    const tried = { candidates: results, chosen: results.indexOf(result) };
    const reason = doubt ?? result.assessment.result.doubt;
    if (reason) return { status: "needs-review", reason, ...tried };
    if (result.score !== null) return { status: "graded", reason: null, ...tried };
    return { status: "judge-error", reason: judgeErrorOf(result.assessment.result) ?? null, ...tried };
  }

  async function analyse(results: [JudgedStudent, JudgedExercise][]): Promise<ExerciseAnalysis> {
    const graded = new Map<string, Assessment>();
    for (const [{ key }, exercise] of results) {
      const program = chosenProgram(exercise);
      if (program && exercise.status === "graded") graded.set(key, program.assessment);
    }
    const failedProbes = new Map(Array.from(graded, ([key, assessment]) => [key, assessment.failedProbes ?? []]));
    return {
      ...(await findProblemFaults(judge, [...graded.values()])),
      exposing: prober?.chooseExposingCases(failedProbes),
    };
  }

  return { judge: (found, job) => judgeFound(found, job).catch(asJudgeError), analyse };
}

/** Whatever goes wrong with one student, the rest of the class is graded. */
export function asJudgeError(error: unknown): JudgedExercise {
  return { status: "judge-error", reason: reasonOf(error), candidates: [] };
}

export function readTeacherDetails(folder: StoredFolder, { score, resultKey }: JudgedProgram): TeacherDetails {
  const stored = score === null ? undefined : folder.recall<StoredResult>(resultKey);
  return stored?.teacherDetails ?? NO_TEACHER_DETAILS;
}

/** A wrong answer file fails every right program. So the reference is tried on each case that most students fail. */
async function findProblemFaults(
  judge: Judge,
  assessments: Assessment[],
): Promise<Pick<ExerciseAnalysis, "suspectCases" | "mendNote">> {
  const passing = assessments.filter(({ result }) => result.verdict === "AC").length;
  const classNote = classMendNote(
    assessments.map(({ mends = [] }) => mends),
    passing,
  );
  const failuresLessPasses = new Map<string, number>();
  for (const { name, verdict } of assessments.flatMap(({ result }) => result.cases)) {
    failuresLessPasses.set(name, (failuresLessPasses.get(name) ?? 0) + (verdict === "AC" ? -1 : 1));
  }
  const isFailedByMost = ({ name }: { name: string }): boolean => (failuresLessPasses.get(name) ?? 0) > 0;
  if (!judge.problem.reference || !judge.problem.cases.some(isFailedByMost))
    return { suspectCases: [], mendNote: classNote };
  const reference = await buildReference(judge);
  const result = await judgeProgram(judge, reference, { only: isFailedByMost });
  const suspectCases = result.cases.filter(({ verdict }) => verdict !== "AC").map(({ name }) => name);
  const ownNote =
    suspectCases.length > 0 ? await mendNote(judge, reference, await judgeProgram(judge, reference)) : undefined;
  return { suspectCases, mendNote: ownNote ?? classNote };
}
