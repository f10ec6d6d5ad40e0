// What `--json` prints and results.json holds. Scripts read these fields: add to them, but never rename or remove one.

import type { GeneratedCaseResult } from "../../diagnose/generated.ts";
import type { SimilarPair } from "../../grading/result.ts";
import {
  type AssignmentScore,
  countedScore,
  type ExerciseResult,
  type ExerciseScore,
  type Grading,
  type StudentResult,
} from "../../grading/result.ts";
import type { Summary } from "../../grading/summary.ts";
import { type CaseResult, isUnjudged, type Result } from "../../judge/result.ts";
import { rulePenalty } from "../../judge/score.ts";
import type { Finding } from "../../message/finding.ts";
import { say } from "../../message/message.ts";
import { exerciseFolder } from "../../problem/assignment.ts";
import { savedName } from "../../problem/case-data.ts";
import type { Verification } from "../../verify/verify.ts";

export function resultJson(result: Result): object {
  const { problem, program, verdict, score, message, findings, groups, limits, cases, unjudged } = result;
  return {
    problem,
    program,
    verdict: isUnjudged(result) ? null : verdict,
    score,
    rulePenalty: rulePenalty(findings) || undefined,
    message: say(message),
    ...findingsJson(findings),
    groups,
    limits,
    cases: cases.map(caseJson),
    unjudged: unjudged?.map((each) => ({ ...each, message: say(each.message) })),
  };
}

function caseJson(caseResult: CaseResult): object {
  const { name, group, verdict, cpuMs, wallMs, memoryMb, message, inputForm, share, evidence } = caseResult;
  const { stderr = caseResult.stderr, conversation } = evidence ?? {};
  return {
    name,
    group,
    verdict,
    cpuMs,
    wallMs,
    memoryMb,
    message: say(message),
    inputForm,
    share,
    stderr,
    conversation,
  };
}

/** `hints` has the findings' texts alone, and `findings` adds their codes and locations. */
export function findingsJson(findings: Finding[]): object {
  const worded = findings.map(({ message, file, line }) => ({ code: message.code, text: say(message), file, line }));
  return { hints: worded.map(({ text }) => text), findings: worded };
}

export function generatedCaseJson({ data, output, result }: GeneratedCaseResult): object {
  return {
    input: data.input.toString(),
    args: data.args,
    expected: data.answer?.toString(),
    actual: output?.toString(),
    verdict: result.verdict,
    message: say(result.message),
  };
}

export function verificationJson({ checks, ...rest }: Verification): object {
  return {
    ...rest,
    checks: checks.map((check) => ({ ...check, detail: say(check.detail), faults: check.faults.map(say) })),
  };
}

export function assignmentScoreJson({ exerciseScores, strays, score }: AssignmentScore): object {
  return { exercises: exerciseScores.map(exerciseScoreJson), strays, score };
}

export function gradingJson(grading: Grading): object {
  const { assignment, maxScore, seed, sandboxed, enforced, exposing, students, similarPairs } = grading;
  const { name, isSingle, exercises, due, latePenalty } = assignment;
  return {
    problem: name,
    maxScore,
    seed,
    sandboxed,
    enforced,
    due,
    latePenalty,
    exercises: isSingle ? undefined : exercises.map(({ name, points }) => ({ name, points })),
    students: students.map((student) => studentJson(student, isSingle)),
    similar: similarJson(similarPairs.filter(({ isStrong }) => isStrong)),
    similarGroups: grading.similarGroups.map((group) => group.map(({ key }) => key)),
    mostAlike: similarPairs.map(pairJson),
    exposing: exposing?.map(({ exercise, data, students }) => ({
      file: `${exerciseFolder(exercise, "new-cases")}/${savedName(data)}.in`,
      students,
    })),
  };
}

export function summaryJson({ judged, moves, unmatched, notes }: Summary): object {
  return { judged, moves, unmatched: unmatched.map(({ key }) => key), notes: notes.map(say) };
}

/** With one problem, the program's fields stand in the student's own object, and there is no list of exercises. */
function studentJson(student: StudentResult, isSingle: boolean): object {
  const { key, name, id, status, reason, score, grade, flags, note, earned, lateness, penalty, adjustment } = student;
  const outcome = { reason: reason && say(reason), score, grade, flags, note, earned, lateness, penalty, adjustment };
  const [onlyExercise] = isSingle ? student.exercises : [];
  if (onlyExercise) return { key, name, id, status, ...programJson({ ...onlyExercise, status }), ...outcome };
  return { key, name, id, status, ...outcome, exercises: student.exercises.map(exerciseJson), strays: student.strays };
}

function exerciseJson(exerciseResult: ExerciseResult): object {
  return {
    ...exerciseScoreJson(exerciseResult),
    ...programJson(exerciseResult),
    // The program's own score gives way to the one that counts, which the teacher may have set.
    score: countedScore(exerciseResult),
    flags: exerciseResult.flags,
    note: exerciseResult.note,
  };
}

function exerciseScoreJson(exerciseScore: ExerciseScore): object {
  const { exercise, status, reason } = exerciseScore;
  const { name, points } = exercise;
  return { name, points, status, reason: reason && say(reason), score: countedScore(exerciseScore) };
}

function programJson({
  exercise,
  status,
  assessment,
  sameAs,
  sourceHash,
  tooShort = false,
  marks,
}: ExerciseResult): object {
  const comments = marks.comments.map(({ comment: { text, points }, use: { file, line }, isStale }) => ({
    text,
    points,
    file,
    line,
    stale: isStale,
  }));
  const manual = marks.manual && { share: marks.manual.share, percent: marks.manual.percent ?? null };
  const source = { sameAs, sourceHash, tooShort, comments: comments.length > 0 ? comments : undefined, manual };
  if (assessment) return { ...resultJson(assessment.result), ...source };
  if (status !== "graded") return source;
  // The teacher gave a grade with no program to judge. Whatever is graded has a result's fields, here empty.
  const emptyResult = { problem: exercise.problem.name, program: null, verdict: null, groups: [], cases: [] };
  return { ...emptyResult, ...findingsJson([]), ...source };
}

function pairJson({ students, isStrong, exercises }: SimilarPair): object {
  return {
    students: students.map(({ key }) => key),
    exercises: exercises.map(({ results: [{ exercise }] }) => exercise.name),
    flagged: isStrong,
  };
}

/** An entry for each pair and exercise, the most similar first. */
function similarJson(pairs: SimilarPair[]): object[] {
  const entries = pairs.flatMap((pair) =>
    pair.exercises.map(({ results: [{ exercise }], similarity }) => ({
      students: pair.students.map(({ key }) => key),
      exercise: exercise.name,
      similarity,
    })),
  );
  return entries.sort((a, b) => b.similarity - a.similarity);
}
