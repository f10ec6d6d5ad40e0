// How a grade is worded, on the pages, at the terminal and in Moodle's worksheet.
import { scoresWith } from "../../grading/marks.ts";
import type { Comment } from "../../grading/marks-file.ts";
import { type ExerciseResult, type ExerciseScore, marksCount, type StudentResult } from "../../grading/result.ts";
import { scaled, twoDecimals } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { sum } from "../../system/collections.ts";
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

/** Such as "+1" or "−0.5", and the empty text for 0. */
export function signed(points: number): string {
  return points === 0 ? "" : `${points > 0 ? "+" : "−"}${decimal(Math.abs(points))}`;
}

/** A comment's words, and its points where those count. */
export function commentText({ text, points }: Comment, counts: boolean): string {
  return counts && points !== 0 ? `${text} (${signed(points)})` : text;
}

/** From a program's own score to its exercise's, through the teacher's marks. Without marks there are no steps. */
export function markSteps(student: StudentResult, result: ExerciseResult): GradeStep[] {
  const { marks, assessment, score } = result;
  if (score === null || !marksCount(student, result)) return [];
  const { manual, comments, outOf } = marks;
  const programScore = assessment?.result.score ?? 0;
  const [marked] = scoresWith(marks, programScore);
  const points = twoDecimals(sum(comments.map(({ comment }) => comment.points)));
  const steps: GradeStep[] = [];
  if (manual) {
    const sentence = `${labels().markedByHand(manual.percent ?? 0, manual.share)} ${labels().restFromCases(programScore, 100 - manual.share)}`;
    steps.push({ sentence, grade: scaled(marked, outOf) });
  }
  if (points !== 0)
    steps.push({ sentence: labels().commentPoints(signed(points), outOf), grade: scaled(score, outOf) });
  return steps;
}
