// The tables of points on a student's page, which end with the way from their sum to the grade.
import type { ExerciseResult, StudentResult } from "../../grading/result.ts";
import type { Result } from "../../judge/result.ts";
import { scaled, twoDecimals } from "../../judge/score.ts";
import { sum } from "../../system/collections.ts";
import { feedbackLabels as labels } from "../labels/student.ts";
import { absenceText, gradeChanges, gradeText, markSteps, pointsText } from "../parts/grade-text.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { groupShade, scoreShade } from "../parts/result-markup.ts";
import { countPassed, failureTally, groupName, outcomeName, penaltyText } from "../parts/result-text.ts";

/** `anchors` has the id of each exercise's section, if it has one. */
export function exerciseTable(student: StudentResult, anchors: (string | undefined)[], maxScore: number): Markup {
  const rows = student.exercises.map((each, index) => {
    const { exercise, status, score } = each;
    const name = anchors[index] ? markup`<a href="#${anchors[index]}">${exercise.name}</a>` : exercise.name;
    const shownScore = status === "no-submission" ? 0 : score;
    const shade = shownScore !== null && scoreShade(shownScore);
    return markup`<tr><td>${name}</td><td>${outcomeText(student, each)}</td><td class="number ${shade}">${pointsText(each)}</td></tr>\n`;
  });
  const exercises = student.exercises.map(({ exercise }) => exercise);
  return pointsTable([labels().exercise, labels().outcome], rows, gradeRows(student, exercises, maxScore));
}

export function groupTable(result: Result | undefined, footer?: Markup): Markup {
  const rows = result?.groups.map((group) => {
    const points = group.points > 0 ? labels().outOf(group.earned, group.points) : labels().noPoints;
    const tally = failureTally(result, group);
    const cases = markup`${labels().outOf(group.passed, group.total)}${tally && markup` <small>(${tally})</small>`}`;
    return markup`<tr><td>${groupName(group.name)}</td><td>${cases}</td><td class="number ${groupShade(group)}">${points}</td></tr>\n`;
  });
  const penalty = result && penaltyText(result);
  if (penalty) rows?.push(markup`<tr><td colspan="3" class="none">${penalty}</td></tr>\n`);
  return pointsTable([labels().columns.group, labels().columns.passed], rows ?? [], footer);
}

/** The sum of the `parts`, which are exercises or groups, and each step from there. The last row has the grade. */
export function gradeRows(
  student: StudentResult,
  parts: { points: number }[],
  maxScore: number,
  only?: ExerciseResult,
): Markup | undefined {
  const { grade, isGiven } = student;
  // A single problem's groups add up to the program's own score, which the teacher's marks then change.
  const marking = only ? markSteps(student, only) : [];
  const earned = marking.length > 0 ? (only?.assessment?.result.score ?? 0) : student.earned;
  if (grade === null) return undefined;
  const points = twoDecimals(sum(parts.map((part) => part.points)));
  const rows: [text: string, value: string][] = [];
  if (earned !== null && points > 0) {
    rows.push([labels().sum, labels().outOf(scaled(earned, points), points)]);
    if (!isGiven && points !== maxScore) {
      rows.push([labels().rescaled(earned, maxScore), gradeText(scaled(earned, maxScore), maxScore)]);
    }
  }
  if (isGiven) rows.push([labels().givenInstead, gradeText(grade, maxScore)]);
  for (const step of [...marking, ...gradeChanges(student, maxScore)])
    rows.push([step.sentence, gradeText(step.grade, maxScore)]);
  return stepRows(rows);
}

/** How the teacher's marks make the points of a lab's exercise. */
export function markTable(student: StudentResult, result: ExerciseResult): Markup | undefined {
  const rows = markSteps(student, result).map(({ sentence, grade }): [string, string] => [
    sentence,
    labels().outOf(grade, result.marks.outOf),
  ]);
  return rows.length > 0
    ? markup`<table class="points"><tbody class="steps">${stepRows(rows)}</tbody></table>`
    : undefined;
}

function stepRows(rows: [text: string, value: string][]): Markup {
  return markup`${rows.map(([text, value]) => markup`<tr><td colspan="2">${text}</td><td class="number">${value}</td></tr>\n`)}`;
}

function pointsTable(headings: [string, string], rows: Markup[], footer: Markup | undefined): Markup {
  const header = markup`<thead><tr>${headings.map((text) => markup`<th>${text}</th>`)}<th class="number">${labels().columns.points}</th></tr></thead>`;
  return markup`<table class="points">${rows.length > 0 && header}<tbody>${rows}</tbody>${footer && markup`<tbody class="steps">${footer}</tbody>`}</table>`;
}

function outcomeText(student: StudentResult, { status, flags, assessment }: ExerciseResult): string | Markup {
  if (status === "no-submission") return absenceText(student);
  if (status !== "graded") return student.isGiven ? labels().notJudged : labels().waiting[status];
  if (flags.includes("overridden") || !assessment) return labels().setByTeacher;
  const { verdict, cases } = assessment.result;
  if (verdict === "AC" || cases.length === 0) return outcomeName(assessment.result);
  return markup`${outcomeName(assessment.result)} <small>(${labels().passes(countPassed(cases), cases.length)})</small>`;
}
