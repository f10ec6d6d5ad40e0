import { type ExerciseResult, type Grading, isTeam, marksCount, type StudentResult } from "../../grading/result.ts";
import { FOR_STUDENTS } from "../../message/grading.ts";
import { type Message, say } from "../../message/message.ts";
import { groupBy } from "../../system/collections.ts";
import { feedbackLabels as labels } from "../labels/student.ts";
import { absenceText, commentText, gradeText } from "../parts/grade-text.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { bullets, type Figure, faintParagraph, figureRow, page, section } from "../parts/page.ts";
import { locationMarkup, noteMarkup } from "../parts/result-markup.ts";
import { outcomeName } from "../parts/result-text.ts";
import { exerciseTable, gradeRows, groupTable, markTable } from "./points.ts";
import { programFeedback } from "./program.ts";

const MAX_STRAYS = 50;

/**
 * The page that one student receives. Of a hidden case it tells the verdict and nothing else: not its name, message,
 * exit status, time or memory, all of which a program could use to spell out the input. Flags stay with the teacher.
 */
export function feedbackPage({ assignment, maxScore }: Grading, student: StudentResult): string {
  const [onlyExercise] = assignment.isSingle ? student.exercises : [];
  const result = onlyExercise?.assessment?.result;
  const body = markup`<h1>${student.name}</h1>
<p class="faint">${assignment.title}${result && ` · ${result.program}`}</p>
${student.grade === null ? whyNoGrade(student) : gradeFigures(student, student.grade, maxScore, onlyExercise)}
${isTeam(student) && markup`<p class="faint">${labels().forTeam}</p>`}
${student.note && section(labels().fromTeacher, noteMarkup(student.note))}
${onlyExercise ? problemSections(student, onlyExercise, maxScore) : labSections(student, maxScore)}`;
  return page(`${student.name}: ${assignment.title}`, body, { narrow: true });
}

function gradeFigures({ isGiven }: StudentResult, grade: number, maxScore: number, only?: ExerciseResult): Markup {
  const figures: Figure[] = [[gradeText(grade, maxScore), isGiven ? labels().overridden : labels().grade]];
  const result = only?.assessment?.result;
  if (result) figures.push([result.verdict, outcomeName(result)]);
  return figureRow(figures);
}

/** Gives each reason once, however many exercises it holds for. */
function whyNoGrade(student: StudentResult): Markup {
  const { status, reason, exercises } = student;
  const headline = labels().ungraded[status as Exclude<typeof status, "graded">];
  if (reason?.code !== "in-exercises") {
    const why = reason?.code === "not-sent" ? absenceText(student) : reasonForStudent(reason);
    return markup`<section><p>${headline}${why && `: ${why}`}.</p></section>`;
  }
  const waiting = exercises.filter((each) => each.status !== "no-submission" && reasonForStudent(each.reason));
  const reasons = groupBy(waiting, (each) => say(each.reason)).map(
    (alike) => `${alike.map(({ exercise }) => exercise.name).join(", ")}: ${say(alike[0]?.reason)}`,
  );
  return markup`<section><p>${headline}.</p>${reasons.length > 0 && bullets(reasons)}</section>`;
}

/** A reason that is for the teacher alone gives the empty text. */
function reasonForStudent(reason: Message | null): string {
  return reason && FOR_STUDENTS.has(reason.code) ? say(reason) : "";
}

/** The page of an assignment that is one problem, whose groups make up the sum. */
function problemSections(student: StudentResult, result: ExerciseResult, maxScore: number): Markup {
  const { assessment } = result;
  const comments = commentsMarkup(student, result);
  const groups = assessment?.result.groups ?? [];
  const rows = gradeRows(student, groups, maxScore, result);
  return markup`${comments.length > 0 && section(labels().fromTeacher, comments)}
${(assessment || rows) && section(labels().byGroup, groupTable(assessment?.result, rows))}
${assessment && programFeedback(assessment).map(([title, content]) => section(title, content))}`;
}

function labSections(student: StudentResult, maxScore: number): Markup {
  const { exercises, strays, grade } = student;
  const hasOneOutcome = grade === null && exercises.every(({ status }) => status === student.status);
  const details = exercises.map((each, index) => exerciseSection(student, each, index));
  const anchors = details.map((each, index) => each && exerciseAnchor(index));
  return markup`${!hasOneOutcome && section(labels().exercises, exerciseTable(student, anchors, maxScore))}
${strays.length > 0 && section(labels().strays, bullets(strays, MAX_STRAYS))}
${details}`;
}

/** An exercise that is simply right needs no more than its row in the table. */
function exerciseSection(student: StudentResult, exerciseResult: ExerciseResult, index: number): Markup | undefined {
  const { exercise, note, assessment } = exerciseResult;
  const parts = assessment ? programFeedback(assessment) : [];
  const result = assessment?.result;
  if (result && result.verdict !== "AC" && result.groups.length > 1) parts.push([labels().byGroup, groupTable(result)]);
  const fromTeacher = [
    note && noteMarkup(note),
    ...commentsMarkup(student, exerciseResult),
    markTable(student, exerciseResult),
  ];
  if (fromTeacher.some(Boolean)) parts.unshift([labels().fromTeacher, markup`${fromTeacher}`]);
  if (parts.length === 0) return undefined;
  const content = parts.map(([title, body]) => markup`<div class="topic"><h3>${title}</h3>${body}</div>\n`);
  return section(markup`${exercise.name} <small>${result?.program}</small>`, content, exerciseAnchor(index));
}

/** Each comment above its line. A stale one has the line as it was when the comment was written. */
function commentsMarkup(student: StudentResult, result: ExerciseResult): Markup[] {
  const inOrder = result.marks.comments.toSorted((a, b) => (a.use.line ?? 0) - (b.use.line ?? 0));
  return inOrder.map(
    ({ comment, use, isStale }) =>
      markup`${noteMarkup(commentText(comment, marksCount(student, result)))}${isStale && faintParagraph(labels().onEarlierSource)}${locationMarkup(use)}\n`,
  );
}

function exerciseAnchor(index: number): string {
  return `exercise-${index + 1}`;
}
