// How a grade is worded, on the pages, at the terminal and in Moodle's worksheet.
import type { ExerciseScore, StudentResult } from "../../grading/result.ts";
import { scaled, twoDecimals } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { feedbackLabels as labels } from "../labels/student.ts";

/** A step on the way to a grade, and the grade as it stands after that step. */
export interface GradeStep {
  sentence: string;
  grade: number;
}

/** Such as "7.5 / 10". */
export function gradeText(grade: number, maxScore: number): string {
  return `${decimal(grade)} / ${decimal(maxScore)}`;
}

/** An exercise's points, such as "1.5 of 2", or the empty text while the exercise waits for a score. */
export function pointsText({ status, score, exercise: { points } }: ExerciseScore): string {
  if (score === null && status !== "no-submission") return "";
  return labels().outOf(scaled(score ?? 0, points), points);
}

/** Why an exercise has no program. "Not sent" may be untrue of a student who sent files that we did not judge. */
export function absenceText({ strays, overrides }: StudentResult): string {
  return strays.length > 0 || overrides.entry !== undefined ? labels().noFileCounts : labels().waiting["no-submission"];
}

/** What stands between the sum of the points and the grade: lateness, and then the teacher's adjustment. */
export function gradeChanges(student: StudentResult, maxScore: number): GradeStep[] {
  const { earned, lateness, penalty, adjustment, grade, isGiven } = student;
  if (grade === null || earned === null || isGiven) return [];
  const penalised = adjustment === 0 ? grade : scaled(twoDecimals(earned * (1 - penalty / 100)), maxScore);
  const steps: GradeStep[] = [];
  if (lateness?.days) {
    const late = labels().late(lateness.sentAt, lateness.due, lateness.days);
    steps.push({ sentence: penalty > 0 ? `${late} ${labels().penalty(penalty)}` : late, grade: penalised });
  }
  if (adjustment !== 0) steps.push({ sentence: describeAdjustment(penalised, adjustment, maxScore), grade });
  return steps;
}

/** A grade stays on its scale, so an adjustment may change it by less than the teacher wrote. */
function describeAdjustment(before: number, adjustment: number, maxScore: number): string {
  const asked = twoDecimals(adjustment);
  const limit = asked > 0 ? maxScore : 0;
  const room = twoDecimals(Math.abs(limit - before));
  return Math.abs(asked) <= room ? labels().adjusted(asked) : labels().adjustedToLimit(asked, room, limit);
}
