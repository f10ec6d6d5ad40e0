// How a grade is worded, on the pages, at the terminal and in Moodle's worksheet.
import type { ExerciseScore, StudentResult } from "../../grading/result.ts";
import { scaled, twoDecimals } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { feedbackLabels as labels } from "../labels/student.ts";

/** Such as "7.5 / 10". */
export function gradeText(grade: number, maxScore: number): string {
  return `${decimal(grade)} / ${decimal(maxScore)}`;
}

/** An exercise's points, such as "1.5 of 2", or the empty text while the exercise waits for a score. */
export function pointsText({ status, score, exercise: { points } }: ExerciseScore): string {
  if (score === null && status !== "no-submission") return "";
  return labels().outOf(scaled(score ?? 0, points), points);
}

/** A sentence for each thing that stands between the programs' score and the grade. */
export function describeGradeChanges({ lateness, penalty, adjustment }: StudentResult): string[] {
  const sentences: string[] = [];
  if (lateness?.days) sentences.push(labels().late(lateness.sentAt, lateness.due, lateness.days));
  if (penalty > 0) sentences.push(labels().penalty(penalty));
  if (adjustment !== 0) sentences.push(labels().adjusted(twoDecimals(adjustment)));
  return sentences;
}
