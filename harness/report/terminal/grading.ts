// What `judge grade` prints, and the total of an assignment that `judge test` prints.
import type { AssignmentScore, ExerciseScore, Grading, StudentFlag, StudentResult } from "../../grading/result.ts";
import type { Move, Summary } from "../../grading/summary.ts";
import { decimal } from "../../message/locale.ts";
import { say } from "../../message/message.ts";
import { studentCases } from "../../problem/model.ts";
import { groupBy } from "../../system/collections.ts";
import { shorten, visible } from "../../text/visible.ts";
import { gradingLabels as labels } from "../labels/terminal.ts";
import { gradeChanges, gradeText, pointsText } from "../parts/grade-text.ts";
import { cutList } from "../parts/page.ts";
import { firstLine } from "../parts/result-text.ts";
import { type Cause, groupZeros, largestFirst, type NonEmpty } from "../teacher/causes.ts";
import { flagName, shownFlags, warningFlags } from "../teacher/flags.ts";
import { withHiddenEvidence } from "../teacher/program.ts";
import { paint, paintTick, table } from "./output.ts";
import { drawNote, drawResult } from "./result.ts";

/** The summary must fit a screen, so its lists are cut. index.html has them whole. */
const MAX_WAITING = 6;
const MAX_CAUSES = 4;
const MAX_MOVE_ROWS = 8;
const MAX_WIDTH = 100;

/** What `grade` prints when it has finished, with what needs a decision first. `written` are the paths of its files. */
export function drawGrading(grading: Grading, summary: Summary, written: string[]): string {
  const { students } = grading;
  const unmatched = summary.unmatched.map(({ key, name }) => [key, name]);
  const remarks = remarkRows(students);
  return [
    drawHeadline(grading, summary),
    ...drawWaiting(students, "judge-error"),
    ...drawWaiting(students, "needs-review"),
    ...drawList(labels().unmatched, unmatched),
    ...drawNotes(summary),
    ...drawZeros(grading),
    ...(remarks.length > 0 ? [`\n${table(remarks)}`] : []),
    ...drawFooter(summary, written),
  ].join("\n");
}

/** What `grade --student` prints. The text shows hidden cases, so it is for the teacher. */
export function drawStudent(
  { assignment, maxScore }: Grading,
  student: StudentResult,
  summary: Summary,
  written: string[],
): string {
  const { name, key, grade, reason, note, exercises, strays } = student;
  const results = exercises.flatMap(({ assessment, teacherDetails }) => {
    if (!assessment || !teacherDetails) return [];
    const cases = withHiddenEvidence(assessment.result.cases, teacherDetails());
    return `${drawResult({ ...assessment.result, cases }, { verbose: true })}\n`;
  });
  const outcome = grade === null ? say(reason) : gradeText(grade, maxScore);
  const remarks = gradeChanges(student, maxScore).map(({ sentence }) => sentence);
  const flagNames = warningFlags(shownFlags(student)).map(flagName);
  if (flagNames.length > 0) remarks.push(`${labels().flags}: ${flagNames.join(", ")}`);
  if (note) remarks.push(...note.split("\n"));
  return [
    ...results,
    ...(assignment.isSingle ? [] : [drawExercises(exercises, strays)]),
    `${paint("bold", visible(name))} (${key}): ${visible(outcome)}`,
    ...remarks.map((remark) => `  ${visible(remark)}`),
    ...drawNotes(summary),
    ...drawFooter(summary, written),
  ].join("\n");
}

export function drawAssignmentScore({ exerciseScores, strays, score }: AssignmentScore): string {
  const total = score === null ? labels().noScore : gradeText(score, 100);
  return `\n${drawExercises(exerciseScores, strays)}\n${paint("bold", labels().total)}: ${total}`;
}

/** Programs taken from an earlier grading cost no time, so the estimate uses the pace of the `judged` new ones. */
export function drawProgress(done: number, total: number, judged: number, seconds: number): string {
  const secondsLeft = Math.ceil(((total - done) * seconds) / judged);
  const estimate = secondsLeft >= 120 ? `${Math.round(secondsLeft / 60)} min` : `${secondsLeft} s`;
  return `${labels().progress(done, total)}${judged > 1 ? `, ${labels().timeLeft(estimate)}` : ""}`;
}

function drawHeadline({ assignment, students }: Grading, { layouts, judged }: Summary): string {
  const { name, exercises, isSingle } = assignment;
  const graded = students.filter(({ status }) => status === "graded");
  const cases = exercises.flatMap(({ problem }) => studentCases(problem));
  const counts = labels().graded(graded.length, students.length, cases.length);
  const ofExercises = isSingle ? "" : ` ${labels().ofExercises(exercises.length)}`;
  const sources = layouts.map((layout) => (layout === "by hand" ? labels().byHand : layout));
  return `${paint("bold", visible(name))}: ${counts}${ofExercises} (${sources.join(", ")}); ${labels().judgedNow(judged)}`;
}

function drawNotes({ notes }: Summary): string[] {
  return notes.length > 0 ? ["", ...notes.map(drawNote)] : [];
}

/** No page lists the scores that moved, so many of them share a line and none is left out. */
function drawFooter({ moves }: Summary, written: string[]): string[] {
  const rows = (moves ?? []).map(({ key, name, from, to }) => [key, name, scoreChange(from, to)]);
  const packed = rows.map(([key, , change]) => `${key} ${change}`).join("; ");
  return [
    ...drawList(labels().moves, rows.length > MAX_MOVE_ROWS ? [[packed]] : rows),
    ...(moves?.length === 0 ? [`\n${labels().noMove}`] : []),
    `\n${labels().wrote(visible(written.join(", ")))}`,
  ];
}

/** A line for each exercise of one student, and then the files that fit no exercise. */
function drawExercises(exercises: ExerciseScore[], strays: string[]): string {
  const rows = exercises.map((each) => [
    paintTick(each.score === 100),
    ...[each.exercise.name, pointsText(each), firstLine(each.reason)].map(visible),
  ]);
  const pathRows = strays.map((path) => [path]);
  return [table(rows, "  "), ...drawList(labels().strays, pathRows), ""].join("\n");
}

/** A table under its heading, or nothing if there are no rows. */
function drawList(heading: string, rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(visible));
  return rows.length > 0 ? [`\n${paint("bold", heading)}\n${table(cells, "  ")}`] : [];
}

/** Students who wait for one reason share a row, as a whole class does when a compiler is missing. */
function drawWaiting(students: StudentResult[], status: "judge-error" | "needs-review"): string[] {
  const waiting = students.filter((each) => each.status === status);
  const groups = groupBy(waiting, ({ reason }) => firstLine(reason));
  const rows = groups.slice(0, MAX_WAITING).map((alike) => [keyList(alike, 30), firstLine(alike[0]?.reason)]);
  const unlisted = groups.slice(MAX_WAITING).flat().length;
  return [...drawList(labels().ungraded[status], rows), ...drawUnlisted(unlisted)];
}

/** Two lines for each of the commonest causes: the cause, and whose programs have it. */
function drawZeros(grading: Grading): string[] {
  const groups = groupZeros(grading);
  const rows = groups.slice(0, MAX_CAUSES).flatMap((causes) => {
    const [{ text, result }] = largestFirst(causes, (cause) => cause.text)[0] as NonEmpty<Cause>;
    const example = causes.every((cause) => cause.text === text) ? text : labels().forExample(text);
    const keys = [...new Set(causes.map(({ student }) => student))];
    return [
      [`${causes.length}×`, result.verdict, shorten(example, MAX_WIDTH - 12)],
      ["", "", keyList(keys, MAX_WIDTH - 25)],
    ];
  });
  return [...drawList(labels().zeros, rows), ...drawUnlisted(groups.slice(MAX_CAUSES).flat().length)];
}

function drawUnlisted(items: number): string[] {
  return items > 0 ? [`  ${labels().unlisted(items)}`] : [];
}

/** A row for each thing that needs no decision, with the students whom it concerns. */
function remarkRows(students: StudentResult[]): string[][] {
  const hasFlag = (flag: StudentFlag, student: StudentResult): boolean => shownFlags(student).includes(flag);
  const flags = warningFlags([...new Set(students.flatMap(shownFlags))]);
  const remarks: [heading: string, concerns: (student: StudentResult) => boolean][] = [
    [labels().ungraded["no-submission"], ({ status }) => status === "no-submission"],
    [labels().withStrays, ({ strays }) => strays.length > 0],
    [labels().penalised, ({ penalty }) => penalty > 0],
    [labels().lateUnpenalised, (student) => student.penalty === 0 && hasFlag("late", student)],
    [labels().overridden, (student) => hasFlag("overridden", student)],
    ...flags.map((flag): (typeof remarks)[number] => [labels().flag(flagName(flag)), (each) => hasFlag(flag, each)]),
  ];
  return remarks.flatMap(([heading, concerns]) => {
    const concerned = students.filter(concerns);
    return concerned.length > 0 ? [[paint("bold", heading), visible(keyList(concerned, MAX_WIDTH - 45))]] : [];
  });
}

/** As many keys as fit in about `width` characters, and how many more there are. */
function keyList(students: StudentResult[], width: number): string {
  const keys = students.map(({ key }) => key);
  let fitting = 1;
  while (fitting < keys.length && keys.slice(0, fitting + 1).join(", ").length <= width) fitting++;
  return cutList(keys, fitting).join(", ");
}

function scoreChange(from: Move["from"], to: Move["to"]): string {
  return `${scoreText(from)} → ${scoreText(to)}`;
}

function scoreText(score: number | null | undefined): string {
  if (score === undefined) return labels().absent;
  return score === null ? labels().noScore : decimal(score);
}
