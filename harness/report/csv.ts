import { newSheet, numberCell } from "../grading/gradebook/sheet.ts";
import { countedScore, type ExerciseResult, type Grading, type StudentResult } from "../grading/result.ts";
import { scaled } from "../judge/score.ts";
import { overallVerdict } from "../judge/verdict.ts";
import { say } from "../message/message.ts";
import type { Assignment } from "../problem/assignment.ts";
import { harmless } from "../text/visible.ts";

type Column = [heading: string, cell: (row: StudentResult) => number | null | undefined];

export function gradesCsv({ assignment, students: rows }: Grading, excel: boolean): Buffer {
  const lateness: Column[] = [
    ["earned", (row) => row.earned],
    ["days late", (row) => row.lateness?.days],
    ["penalty", (row) => row.penalty],
  ];
  const more = [...pointColumns(assignment), ...(assignment.due ? lateness : [])];
  const number = (value: number | null | undefined): string => numberCell(value, excel);
  const header = ["key", "name", "id", "status", "score", "grade", "verdict", "flags", "reason", "note"];
  const lines = rows.map((row) => [
    ...[row.key, row.name, row.id, row.status].map(text),
    ...[row.score, row.grade].map(number),
    ...[verdictOf(row), row.flags.join(" "), say(row.reason), row.note].map(text),
    ...more.map(([, cell]) => number(cell(row))),
  ]);
  return newSheet([[...header, ...more.map(([heading]) => text(heading))], ...lines], excel);
}

/** The points earned in each exercise, or in each group of one problem. */
function pointColumns({ exercises, isSingle }: Assignment): Column[] {
  if (!isSingle) return exercises.map(({ name }, at) => [`exercise ${name}`, (row) => earnedIn(row.exercises[at])]);
  const groups = exercises.flatMap(({ problem }) => problem.groups).filter(({ points }) => points > 0);
  return groups.map(({ name }) => [
    `group ${name}`,
    (row) => row.exercises[0]?.assessment?.result.groups.find((each) => each.name === name)?.earned,
  ]);
}

function earnedIn(work: ExerciseResult | undefined): number | null {
  const score = work ? countedScore(work) : null;
  return work && score !== null ? scaled(score, work.exercise.points) : null;
}

/** The worst among the programs that were judged. */
function verdictOf({ exercises }: StudentResult): string | undefined {
  const verdicts = exercises.flatMap(({ assessment }) => assessment?.result.verdict ?? []);
  return verdicts.length > 0 ? overallVerdict(verdicts) : undefined;
}

/**
 * A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text. One that splits the file at
 * the other separator starts a new cell after it, so a formula there gets the apostrophe too.
 */
function text(value: string | null | undefined): string {
  return harmless((value ?? "").replace(/\s*\n\s*/g, " ")).replace(/^(?= *[=+\-@])|(?<=[;,])(?=[=+\-@])/g, "'");
}
