// What `judge grade` prints, and the total of an assignment that `judge test` prints.
import type { AssignmentScore, ExerciseScore, Grading, Status, StudentResult } from "../../grading/result.ts";
import type { Move, Summary } from "../../grading/summary.ts";
import type { Result } from "../../judge/result.ts";
import { twoDecimals } from "../../judge/score.ts";
import { decimal } from "../../message/locale.ts";
import { say } from "../../message/message.ts";
import { studentCases } from "../../problem/model.ts";
import { shorten, visible } from "../../text/visible.ts";
import { gradingLabels as labels } from "../labels/terminal.ts";
import { gradeChanges, gradeText, pointsText } from "../shared/grade-text.ts";
import { firstLine } from "../shared/result-text.ts";
import { flagName } from "../teacher/flags.ts";
import { withHiddenEvidence } from "../teacher/program.ts";
import { paint, paintTick, table } from "./output.ts";
import { drawNote, drawResult } from "./result.ts";

const UNGRADED = ["judge-error", "needs-review", "no-submission"] as const;

const MAX_CELL_WIDTH = 110;

/** What `grade` prints when it has finished. `written` are the paths of the files that it wrote. */
export function drawGrading(grading: Grading, summary: Summary, written: string[]): string {
  const { students } = grading;
  const unmatched = summary.unmatched.map(({ key, name }) => [key, name]);
  return [
    drawHeadline(grading, summary),
    ...UNGRADED.flatMap((status) => drawList(labels().ungraded[status], ungradedRows(students, status))),
    ...drawList(labels().zeros, students.flatMap(zeroRows)),
    ...drawList(labels().strays, students.flatMap(strayRows)),
    ...drawList(labels().penalised, students.flatMap(penaltyRows)),
    ...drawList(labels().flags, students.flatMap(flagRows)),
    ...drawList(labels().unmatched, unmatched),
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
  const { name, key, grade, reason, flags, note, exercises, strays } = student;
  const results = exercises.flatMap(({ assessment, teacherDetails }) => {
    if (!assessment || !teacherDetails) return [];
    const cases = withHiddenEvidence(assessment.result.cases, teacherDetails());
    return `${drawResult({ ...assessment.result, cases }, { verbose: true })}\n`;
  });
  const outcome = grade === null ? say(reason) : gradeText(grade, maxScore);
  const remarks = gradeChanges(student, maxScore).map(({ sentence }) => sentence);
  if (flags.length > 0) remarks.push(`${labels().flags}: ${flagNames(student)}`);
  if (note) remarks.push(note);
  return [
    ...results,
    ...(assignment.isSingle ? [] : [drawExercises(exercises, strays)]),
    `${paint("bold", visible(name))} (${key}): ${visible(outcome)}`,
    ...remarks.map((remark) => `  ${visible(remark)}`),
    ...drawFooter(summary, written),
  ].join("\n");
}

export function drawAssignmentScore({ standings, strays, score }: AssignmentScore): string {
  const total = score === null ? labels().noScore : gradeText(score, 100);
  return `\n${drawExercises(standings, strays)}\n${paint("bold", labels().total)}: ${total}`;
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

function drawFooter({ moves, notes }: Summary, written: string[]): string[] {
  const moveRows = (moves ?? []).map(({ key, name, from, to }) => [key, name, scoreChange(from, to)]);
  return [
    ...drawList(labels().moves, moveRows),
    ...(moves?.length === 0 ? [`\n${labels().noMove}`] : []),
    ...notes.map((note) => `\n${drawNote(note)}`),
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

function ungradedRows(students: StudentResult[], status: Status): string[][] {
  return students.filter((each) => each.status === status).map(({ key, reason }) => [key, firstLine(reason)]);
}

/** A row for each program that scored 0, unless the teacher has set its grade. */
function zeroRows({ key, isGiven, exercises }: StudentResult): string[][] {
  return exercises.flatMap(({ exercise, score, flags, assessment }) => {
    if (score !== 0 || !assessment || isGiven || flags.includes("overridden")) return [];
    const { result } = assessment;
    return [[key, exercise.label, result.verdict, causeOfZero(result)].filter((cell) => cell !== undefined)];
  });
}

function causeOfZero({ verdict, findings, message, cases }: Result): string {
  const lines = say(message ?? cases.find((each) => each.verdict === verdict)?.message).split("\n");
  const errorLine = lines.find((line) => /error|undefined|multiple/i.test(line));
  // An error that we cannot explain is shorter in the compiler's own words.
  const finding = findings.find((each) => each.message.code !== "compile-error");
  const cause = say(finding?.message) || errorLine || lines[0] || "";
  return shorten(cause.trim(), MAX_CELL_WIDTH);
}

function strayRows({ key, strays }: StudentResult): string[][] {
  return strays.length > 0 ? [[key, shorten(strays.join(", "), MAX_CELL_WIDTH)]] : [];
}

function penaltyRows({ key, lateness, penalty, earned }: StudentResult): string[][] {
  if (!lateness || penalty === 0) return [];
  const change = earned === null ? "" : scoreChange(earned, twoDecimals(earned * (1 - penalty / 100)));
  return [[key, lateness.sentAt, `-${decimal(penalty)}%`, change]];
}

function flagRows(student: StudentResult): string[][] {
  return student.flags.length > 0 ? [[student.key, flagNames(student)]] : [];
}

function flagNames({ flags, exercises }: StudentResult): string {
  return flags.map((flag) => flagName(flag, exercises)).join(", ");
}

function scoreChange(from: Move["from"], to: Move["to"]): string {
  return `${scoreText(from)} → ${scoreText(to)}`;
}

function scoreText(score: number | null | undefined): string {
  if (score === undefined) return labels().absent;
  return score === null ? labels().noScore : decimal(score);
}
