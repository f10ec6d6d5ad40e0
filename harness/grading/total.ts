// From the exercises' scores to one grade: the weights, then lateness, then the teacher's word.

import { scaled, twoDecimals } from "../judge/score.ts";
import type { Message } from "../message/message.ts";
import type { Assignment } from "../problem/assignment.ts";
import { groupBy, sum } from "../system/collections.ts";
import { daysAfter, daysBegun } from "../text/time.ts";
import type { Enrolled } from "./gradebook/enrol.ts";
import type { Override, Overrides } from "./overrides.ts";
import type { ExerciseResult, Lateness, Status, StudentFlag, StudentResult } from "./result.ts";

export interface Terms {
  assignment: Assignment;
  maxScore: number;
}

/** A student has the first of these that any exercise has. */
const STATUSES: Status[] = ["judge-error", "needs-review", "graded", "no-submission"];

export function rowOf(
  student: Enrolled,
  sent: Pick<StudentResult, "exercises" | "strays">,
  overrides: Overrides,
  { assignment, maxScore }: Terms,
): StudentResult {
  const { key, name, id, team, participant } = student;
  const { grade: given, adjust: adjustment = 0, note = null } = overrides;
  const exercises = sent.exercises.map((work) => overridden(work, overrides.exercises?.get(work.exercise.name)));
  const found = STATUSES.find((status) => exercises.some((work) => work.status === status)) as Status;
  const status = found === "no-submission" && adjustment !== 0 ? "graded" : found;
  const earned = status === "graded" ? totalOf(exercises) : null;
  const hasSent = sent.exercises.some((work) => work.status !== "no-submission");
  const lateness = hasSent ? latenessOf(student, assignment.due, overrides.extension) : null;
  const isLate = lateness ? lateness.days > 0 : student.late;
  const flags = new Set<StudentFlag>([
    ...(isLate ? ["late" as const] : []),
    ...exercises.flatMap((work) => work.flags),
  ]);
  if (given !== undefined || adjustment !== 0) flags.add("overridden");
  const row = { key, name, id, team, participant, exercises, strays: sent.strays, earned, lateness, note };

  if (given !== undefined) {
    const marks = { score: twoDecimals((100 * given) / maxScore), grade: twoDecimals(given), isGiven: true };
    return { ...row, status: "graded", reason: null, penalty: 0, adjustment: 0, ...marks, flags: [...flags] };
  }
  const penalty = Math.min(100, twoDecimals((lateness?.days ?? 0) * (assignment.latePenalty ?? 0)));
  const score = earned === null ? null : within100(earned * (1 - penalty / 100) + (100 * adjustment) / maxScore);
  const marks = { penalty, adjustment, score, grade: score === null ? null : scaled(score, maxScore), isGiven: false };
  return { ...row, status, reason: status === "graded" ? null : reasonFor(exercises), ...marks, flags: [...flags] };
}

/** Out of 100, which only full marks in every exercise reach. An exercise with no score counts as 0. */
export function totalOf(scored: Pick<ExerciseResult, "exercise" | "score">[]): number {
  const points = sum(scored.map(({ exercise }) => exercise.points));
  const earned = sum(scored.map(({ exercise, score }) => exercise.points * (score ?? 0)));
  const isPerfect = scored.every(({ exercise, score }) => score === 100 || exercise.points === 0);
  return isPerfect ? 100 : Math.min(twoDecimals(earned / points), 99.99);
}

function overridden(work: ExerciseResult, override: Override | undefined): ExerciseResult {
  const [grade, note] = [override?.grade, override?.note ?? null];
  if (grade === undefined) return { ...work, note };
  const score = twoDecimals((100 * grade) / (work.exercise.points || 1));
  return { ...work, status: "graded", reason: null, score, note, flags: [...work.flags, "overridden"] };
}

/** The download's own time is that of the very files that were graded, so it comes before the worksheet's. */
function latenessOf(student: Enrolled, common: string | undefined, extension?: Override["extension"]): Lateness | null {
  const sentAt = (student.sentAt ?? student.line?.sentAt)?.slice(0, 16);
  if (!common || !sentAt) return null;
  const granted = typeof extension === "number" ? daysAfter(common, extension) : extension;
  const onSite = student.line?.extendedTo ?? common;
  const due = granted ?? (onSite > common ? onSite : common);
  return { sentAt, due, days: daysBegun(due, sentAt) };
}

/** The exercises that hold a student up are named, unless all of them do so for one reason. */
function reasonFor(exercises: ExerciseResult[]): Message | null {
  const waiting = exercises.filter(({ status }) => status === "needs-review" || status === "judge-error");
  const alike = groupBy(waiting, ({ reason }) => JSON.stringify(reason));
  if (alike.length === 0 || alike[0]?.length === exercises.length) return exercises[0]?.reason ?? null;
  const causes = alike.map((works) => ({
    names: works.map(({ exercise }) => exercise.name),
    reason: works[0]?.reason ?? undefined,
  }));
  return { code: "in-exercises", causes };
}

function within100(score: number): number {
  return Math.max(0, Math.min(100, twoDecimals(score)));
}
