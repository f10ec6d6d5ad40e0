import {
  type AssignmentScore,
  countedScore,
  type ExerciseResult,
  type ExerciseScore,
  type Grading,
  type StudentResult,
} from "../grading/result.ts";
import type { Summary } from "../grading/summary.ts";
import type { Result } from "../judge/result.ts";
import { say } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { savedName } from "../problem/case-data.ts";
import { findingsJson } from "./finding.ts";

/** The public form of a result. Fields may be added to it, never renamed or removed. */
export function resultJson(result: Result): object {
  const { problem, program, verdict, score, message, findings, groups, limits, cases } = result;
  return {
    ...{ problem, program, verdict, score, message: say(message), ...findingsJson(findings), groups, limits },
    cases: cases.map(({ name, group, verdict, cpuMs, wallMs, memoryMb, message, evidence, inputForm, share }) => ({
      ...{ name, group, verdict, cpuMs, wallMs, memoryMb, message: say(message) },
      ...{ inputForm, share, stderr: evidence?.stderr, conversation: evidence?.conversation },
    })),
  };
}

export function gradingJson(grading: Grading): object {
  const {
    assignment,
    maxScore,
    seed,
    sandboxed,
    enforced,
    exposing,
    students: rows,
    similarPairs: resemblances,
  } = grading;
  const { name, isSingle, exercises, due, latePenalty } = assignment;
  return {
    ...{ problem: name, maxScore, seed, sandboxed, enforced, due, latePenalty },
    exercises: isSingle ? undefined : exercises.map(({ name, points }) => ({ name, points })),
    students: rows.map((row) => studentJson(assignment, row)),
    similar: similarJson(resemblances),
    exposing: exposing?.map(({ exercise, data, students }) => ({
      file: `${newCasesOf(assignment, exercise)}/${savedName(data)}.in`,
      students,
    })),
  };
}

/** With one problem, the student has the fields of that one exercise. */
function studentJson({ isSingle }: Assignment, row: StudentResult): object {
  const { key, name, id, status, reason, score, grade, flags, note, earned, lateness, penalty, adjustment } = row;
  const [only] = isSingle ? row.exercises : [];
  return {
    ...{ key, name, id, status },
    ...(only && judgedJson({ ...only, status })),
    ...{ reason: reason && say(reason), score, grade, flags, note, earned, lateness, penalty, adjustment },
    ...(!only && { exercises: row.exercises.map(workJson), strays: row.strays }),
  };
}

function workJson(work: ExerciseResult): object {
  return { ...standingJson(work), ...judgedJson(work), score: countedScore(work), flags: work.flags, note: work.note };
}

export function overviewJson({ standings, strays, score }: AssignmentScore): object {
  return { exercises: standings.map(standingJson), strays, score };
}

function standingJson(standing: ExerciseScore): object {
  const {
    exercise: { name, points },
    status,
    reason,
  } = standing;
  return { name, points, status, reason: reason && say(reason), score: countedScore(standing) };
}

/** Where the teacher gave the grade, with no program to judge, there is a result with nothing in it. */
function judgedJson({ exercise, status, assessment, sameAs, sourceHash, tooShort = false }: ExerciseResult): object {
  const ofSource = { sameAs, sourceHash, tooShort };
  if (assessment) return { ...resultJson(assessment.result), ...ofSource };
  const unjudged = { problem: exercise.problem.name, program: null, verdict: null, groups: [], cases: [] };
  return { ...(status === "graded" && { ...unjudged, ...findingsJson([]) }), ...ofSource };
}

function similarJson(resemblances: Grading["similarPairs"]): object[] {
  const pairs = resemblances.flatMap(({ rows, exercises }) =>
    exercises.map(({ works, similarity }) => ({
      students: rows.map(({ key }) => key),
      exercise: works[0].exercise.name,
      similarity,
    })),
  );
  return pairs.sort((a, b) => b.similarity - a.similarity);
}

/** Where in `--out` the cases lie that `--probe` proposes. */
export function newCasesOf({ isSingle }: Assignment, { name }: Exercise): string {
  return isSingle ? "new-cases" : `new-cases/${name}`;
}

export function summaryJson({ judged, moves, unmatched, notes }: Summary): object {
  return { judged, moves, unmatched: unmatched.map(({ key }) => key), notes: notes.map(say) };
}
