import { newSheet, numberCell, sheetBytes } from "../../grading/gradebook/sheet.ts";
import { countedScore, type ExerciseResult, type Grading, type StudentResult } from "../../grading/result.ts";
import { scaled } from "../../judge/score.ts";
import { overallVerdict } from "../../judge/verdict.ts";
import { say } from "../../message/message.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { harmless } from "../../text/visible.ts";

type Column = [heading: string, value: (student: StudentResult) => string | number | null | undefined];

const COMMON_COLUMNS: Column[] = [
  ["key", ({ key }) => key],
  ["name", ({ name }) => name],
  ["id", ({ id }) => id],
  ["status", ({ status }) => status],
  ["score", ({ score }) => score],
  ["grade", ({ grade }) => grade],
  ["verdict", worstVerdict],
  ["flags", ({ flags }) => flags.join(" ")],
  ["reason", ({ reason }) => say(reason)],
  ["note", ({ note }) => note],
];

const LATENESS_COLUMNS: Column[] = [
  ["earned", ({ earned }) => earned],
  ["days late", ({ lateness }) => lateness?.days],
  ["penalty", ({ penalty }) => penalty],
];

export function gradesCsv({ assignment, students }: Grading, excel: boolean): Buffer {
  const columns = [...COMMON_COLUMNS, ...assignment.exercises.flatMap(pointColumns)];
  if (assignment.due) columns.push(...LATENESS_COLUMNS);
  const header = columns.map(([heading]) => textCell(heading));
  const rows = students.map((student) => {
    const values = columns.map(([, value]) => value(student));
    return values.map((value) => (typeof value === "string" ? textCell(value) : numberCell(value, excel)));
  });
  return sheetBytes(newSheet([header, ...rows], excel));
}

/** An exercise has one column of points. A single problem has one for each group that has points. */
function pointColumns({ label, problem }: Exercise, index: number): Column[] {
  if (label !== undefined) return [[`exercise ${label}`, ({ exercises }) => pointsEarned(exercises[index])]];
  const groups = problem.groups.filter(({ points }) => points > 0);
  return groups.map(({ name }) => [
    `group ${name}`,
    ({ exercises }) => exercises[index]?.assessment?.result.groups.find((each) => each.name === name)?.earned,
  ]);
}

function pointsEarned(exerciseResult: ExerciseResult | undefined): number | null {
  if (!exerciseResult) return null;
  const score = countedScore(exerciseResult);
  return score === null ? null : scaled(score, exerciseResult.exercise.points);
}

function worstVerdict({ exercises }: StudentResult): string | undefined {
  const verdicts = exercises.flatMap(({ assessment }) => assessment?.result.verdict ?? []);
  return verdicts.length > 0 ? overallVerdict(verdicts) : undefined;
}

/**
 * A spreadsheet would run a cell that starts like a formula, so an apostrophe keeps such a cell text. A spreadsheet
 * that splits the file at the other separator starts a new cell after it, so `a;=1` becomes `a;'=1` too.
 */
function textCell(text: string): string {
  return harmless(text.replace(/\s*\n\s*/g, " ")).replace(/^(?= *[=+\-@])|(?<=[;,])(?=[=+\-@])/g, "'");
}
