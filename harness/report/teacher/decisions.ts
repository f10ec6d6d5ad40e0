// What stands between a student's programs and the grade, in words for the teacher: lateness and the overrides.
import type { Override } from "../../grading/overrides-cells.ts";
import type { Grading, StudentResult } from "../../grading/result.ts";
import { twoDecimals } from "../../judge/score.ts";
import { decisionLabels as labels, reviewLabels } from "../labels/teacher.ts";
import { gradeText } from "../parts/grade-text.ts";
import { type Markup, markup } from "../parts/markup.ts";

/** A sentence for each. A student who was on time, and of whom nothing was decided, has none. */
export function describeDecisions(grading: Grading, student: StudentResult): string[] {
  const { overrides } = student;
  const inExercises = grading.assignment.exercises.flatMap(({ name, points }) =>
    describeOverride(overrides.exercises?.get(name) ?? {}, points).map((sentence) => `${name}: ${sentence}`),
  );
  const stale = student.exercises.filter(({ marks }) => marks.comments.some(({ isStale }) => isStale));
  inExercises.push(...stale.map(({ exercise }) => `${exercise.name}: ${reviewLabels().staleComment}`));
  return [...describeLateness(grading, student), ...describeOverride(overrides, grading.maxScore), ...inExercises];
}

export function decisionsMarkup(sentences: string[]): Markup[] {
  return sentences.map((sentence) => markup`<p class="lines-kept">${sentence}</p>`);
}

function describeLateness({ assignment }: Grading, { lateness, penalty, flags, overrides }: StudentResult): string[] {
  const { extension } = overrides;
  const ownDue = lateness && lateness.due !== assignment.due ? lateness.due : extension;
  const sentences: string[] = [];
  if (ownDue !== undefined) {
    sentences.push(typeof ownDue === "number" ? labels().extendedBy(ownDue) : labels().extendedTo(ownDue));
  }
  if (lateness?.days) sentences.push(labels().late(lateness.sentAt, lateness.due, lateness.days, penalty));
  else if (flags.includes("late")) sentences.push(labels().markedLate);
  return sentences;
}

function describeOverride({ entry, grade, adjust, note }: Override, outOf: number): string[] {
  const sentences: string[] = [];
  if (entry !== undefined) sentences.push(labels().entry(entry));
  if (grade !== undefined) sentences.push(labels().grade(gradeText(twoDecimals(grade), outOf)));
  if (adjust) sentences.push(labels().adjustment(twoDecimals(adjust)));
  if (note) sentences.push(labels().note(note));
  return sentences;
}
