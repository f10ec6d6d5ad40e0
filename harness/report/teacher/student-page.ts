import type { OverrideLine } from "../../grading/overrides-sheet.ts";
import type { ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import { scaled } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { say } from "../../message/message.ts";
import { classPageLabels, reviewLabels as labels } from "../labels/teacher.ts";
import { gradeText } from "../shared/grade-text.ts";
import { type Markup, markup } from "../shared/markup.ts";
import { type Figure, faintParagraph, figureRow, teacherPage } from "../shared/page.ts";
import { groupShade, scoreShade } from "../shared/result-markup.ts";
import { exerciseFlagLines, studentFlagLines } from "./flags.ts";
import { classLink, exerciseAnchor, studentPath } from "./links.ts";
import { programMarkup, verdictOrStatus } from "./program.ts";

/** The teacher's page about one student. The page shows all that is known, hidden cases too. */
export function studentPage(grading: Grading, student: StudentResult, overrideLine: OverrideLine): string {
  const { assignment, maxScore } = grading;
  const { key, name, team, exercises } = student;
  const subtitle = [assignment.title, key, team && labels().team(team.name), labels().forTeacher].filter(Boolean);
  const remarks = remarksOn(student);
  // A row that came with a grade would outrank whatever the teacher added to it.
  const lineToPaste = overrideLine({ student: key });
  const body = markup`${navigation(grading, student)}
<h1>${name}</h1>
${faintParagraph(subtitle.join(" · "))}
${figureRow(gradeFigures(student, maxScore), markup`<div class="contents">${exercises.map(contentsEntry)}</div>`)}
${remarks.length > 0 && markup`<section>${remarks}</section>`}
${exercises.map((each) => exerciseSection(grading, student, each, overrideLine))}
${lineToPaste && markup`<section><p>${labels().overrideStudent}</p><pre class="paste">${lineToPaste}</pre></section>`}`;
  return teacherPage(`${name}: ${assignment.title}`, body);
}

function navigation({ students }: Grading, student: StudentResult): Markup {
  const index = students.indexOf(student);
  const linkTo = (other: StudentResult | undefined, text: string): Markup | undefined =>
    other && markup`<a href="${studentPath(other)}" title="${other.name}">${text}</a>`;
  return markup`<nav>${classLink()}
<a href="../feedback/${student.key}.html">${labels().feedback}</a>
${linkTo(students[index - 1], labels().previous)} ${linkTo(students[index + 1], labels().next)}</nav>`;
}

/** The grade, and the steps that led to it where there are any. */
function gradeFigures({ status, grade, earned, penalty, adjustment }: StudentResult, maxScore: number): Figure[] {
  if (grade === null) return [["–", classPageLabels().statuses[status]]];
  const names = labels().figures;
  const figures: Figure[] = [[gradeText(grade, maxScore), names.grade]];
  const earnedGrade = earned === null ? grade : scaled(earned, maxScore);
  if (earnedGrade !== grade) figures.push([decimal(earnedGrade), names.earned]);
  if (penalty > 0) figures.push([`−${decimal(penalty)}%`, names.penalty]);
  if (adjustment !== 0) {
    figures.push([`${adjustment > 0 ? "+" : "−"}${decimal(Math.abs(adjustment))}`, names.adjustment]);
  }
  return figures;
}

/** A link to the exercise's section. A single problem has only one section, so its groups are listed instead. */
function contentsEntry({ exercise, score, assessment }: ExerciseResult): Markup | Markup[] | undefined {
  if (exercise.label !== undefined) {
    return markup`<a class="${scoreShade(score)}" href="#${exerciseAnchor(exercise)}">${exercise.label}</a>`;
  }
  return assessment?.result.groups.map(
    (group) => markup`<span class="${groupShade(group)}">${group.name} ${group.passed}/${group.total}</span>`,
  );
}

/** What concerns the student, and no exercise in particular. */
function remarksOn(student: StudentResult): Markup[] {
  const { lateness, strays, note, reason, exercises } = student;
  const isShownInExercise = exercises.some((each) => each.reason === reason);
  const sentences = [
    !isShownInExercise && say(reason),
    lateness?.days === 0 && labels().inTime(lateness.sentAt, lateness.due),
    lateness && lateness.days > 0 && labels().late(lateness.sentAt, lateness.due, lateness.days),
    strays.length > 0 && labels().strays(strays.join(", ")),
    note && `${labels().note} ${note}`,
  ];
  return [...studentFlagLines(student), ...sentences.filter(Boolean).map((text) => markup`<p>${text}</p>`)];
}

function exerciseSection(
  grading: Grading,
  student: StudentResult,
  exerciseResult: ExerciseResult,
  overrideLine: OverrideLine,
): Markup {
  const { exercise, score, reason, note } = exerciseResult;
  // A single problem has no label. Its points and its override are the student's own, which the page already shows.
  const { label } = exercise;
  const points = label && score !== null && labels().points(scaled(score, exercise.points), exercise.points);
  const lineToPaste = label && overrideLine({ student: student.key, exercise: label });
  return markup`<section id="${exerciseAnchor(exercise)}">
<h2>${exercise.name} <span class="tag ${scoreShade(score)}">${verdictOrStatus(exerciseResult)}</span> <small>${points}</small></h2>
${reason && markup`<p>${say(reason)}</p>`}
${exerciseFlagLines(grading, student, exerciseResult)}
${note && markup`<p>${labels().note} ${note}</p>`}
${programMarkup(exerciseResult)}
${lineToPaste && markup`<p class="faint">${labels().overrideExercise} <code class="paste">${lineToPaste}</code></p>`}
</section>\n`;
}
