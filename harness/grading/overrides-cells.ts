// What the rows of overrides.csv say: whom each is about, and each cell's value. A cell that cannot be read is refused.
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { closest } from "../problem/naming.ts";
import { remember } from "../system/collections.ts";
import { folded } from "../text/names.ts";
import { dueTimeIn, TIME_EXAMPLE } from "../text/time.ts";
import type { Enrolled } from "./gradebook/enrol.ts";
import { asFolderName } from "./gradebook/matching.ts";
import { numberIn } from "./gradebook/sheet.ts";
import type { Extension, SiteTimes } from "./lateness.ts";
import { filledRows, type OverridesSheet, type SheetRow } from "./overrides-sheet.ts";

/** What is decided about a student, or about one exercise of theirs. */
export interface Override {
  entry?: string;
  /** Out of the maximum score, or of the exercise's points. */
  grade?: number;
  note?: string;
  extension?: Extension;
  /** Points to add to the grade. They may be negative. */
  adjust?: number;
}

/** What the cells are read against. */
export interface OverridesContext {
  assignment: Pick<Assignment, "exercises" | "isSingle" | "due">;
  maxScore: number;
  students: StudentOutline[];
}

/** Whom a row is about: the key of a student or a team, and an exercise's name unless it is about all of them. */
export interface Subject {
  key: string;
  exercise?: string;
}

/** A filled cell, as it is written. */
export interface DecidedCell extends Subject {
  field: Field;
  text: string;
}

export type StudentOutline = Pick<Enrolled, "key" | "name" | "id" | "team"> & { row?: { times?: SiteTimes } };
export type Field = keyof Override;

/** A filled cell, with the value that its text stands for. */
export interface ParsedCell extends Subject {
  row: number;
  field: Field;
  value: NonNullable<Override[Field]>;
}

export const OVERRIDE_FIELDS: Field[] = ["entry", "grade", "note", "extension", "adjust"];
/** The `entry` "none", with no exercise, says that the files which fit no exercise hold no work. */
const NO_ENTRY = /^(none|nenhum)$/i;
const MAX_EXTENSION_DAYS = 3650;

/** Every filled cell, by the key of its student or team. */
export function cellsByKey(rows: SheetRow[], context: OverridesContext): Map<string, ParsedCell[]> {
  const byKey = new Map<string, ParsedCell[]>();
  for (const row of rows) {
    const subject = subjectOf(row, context);
    const earlier = remember(byKey, subject.key, () => []);
    for (const cell of parseCells(row, subject, context)) {
      refuseClash(row, cell, earlier);
      earlier.push(cell);
    }
  }
  return byKey;
}

export function decidedCells(sheet: OverridesSheet, context: OverridesContext): DecidedCell[] {
  return rowsOf(sheet, context).flatMap((row) => {
    const subject = subjectOf(row, context);
    return OVERRIDE_FIELDS.flatMap((field) => (row.cells[field] ? { ...subject, field, text: row.cells[field] } : []));
  });
}

/** The keys of the students whose key, else id, else name is `who`. Failing those, the keys of such teams. */
export function findKeys(who: string, students: StudentOutline[]): string[] {
  const wanted = folded(who);
  const isWanted = (text: string | null): boolean => !!text && folded(text) === wanted;
  if (students.some(({ key }) => key === who)) return [who];
  for (const field of ["key", "id", "name"] as const) {
    const found = students.filter((student) => isWanted(student[field]));
    if (found.length > 0) return found.map(({ key }) => key);
  }
  const teams = students
    .flatMap(({ team }) => team ?? [])
    .filter(({ key, name }) => isWanted(key) || asFolderName(name) === asFolderName(who));
  return [...new Set(teams.map(({ key }) => key))];
}

export function rowsOf(sheet: OverridesSheet, { students }: OverridesContext): SheetRow[] {
  return filledRows(sheet, (who) => findKeys(who, students).length > 0);
}

/** A row that names the only problem of its assignment is about the whole assignment. */
export function subjectOf({ cells, refuse }: SheetRow, { assignment, students }: OverridesContext): Subject {
  const { student: who = "", exercise: name } = cells;
  const [key, ...others] = findKeys(who, students);
  if (!key) throw refuse(`no student is called "${who}"; use the key from grades.csv`);
  if (others.length > 0) throw refuse(`"${who}" could be ${[key, ...others].join(" or ")}; use the key`);
  if (name === undefined) return { key };
  const { exercises, isSingle } = assignment;
  const [exercise, rival] = closest(name, exercises);
  if (exercise && !rival) return { key, exercise: isSingle ? undefined : exercise.name };
  throw refuse(`no exercise is called "${name}"; expected ${exercises.map((each) => each.name).join(", ")}`);
}

function parseCells(row: SheetRow, subject: Subject, context: OverridesContext): ParsedCell[] {
  const exercise = context.assignment.exercises.find(({ name }) => name === subject.exercise);
  const override = exercise ? parseExerciseRow(row, exercise) : parseAssignmentRow(row, context);
  return OVERRIDE_FIELDS.flatMap((field) => {
    const value = override[field];
    return value === undefined ? [] : { ...subject, row: row.number, field, value };
  });
}

/** A subject may have several rows, but they must not contradict each other. */
function refuseClash({ refuse }: SheetRow, { key, exercise, field }: ParsedCell, earlier: ParsedCell[]): void {
  for (const other of earlier.filter((each) => each.exercise === exercise)) {
    if (other.field === field) throw refuse(`row ${other.row} already has the ${field} of ${key}; keep one of the two`);
    if ([field, other.field].sort().join() === "adjust,grade") {
      throw refuse(`a grade is final, so it takes no adjust; keep one of the two (see row ${other.row})`);
    }
  }
}

function parseExerciseRow(row: SheetRow, { points }: Exercise): Override {
  const { entry, note, extension, adjust } = row.cells;
  if (extension ?? adjust) throw row.refuse("extension and adjust are for the whole assignment; leave exercise empty");
  return { entry, note, grade: parseGrade(row, points || 1) };
}

function parseAssignmentRow(row: SheetRow, { assignment: { isSingle, due }, maxScore }: OverridesContext): Override {
  const { entry, note } = row.cells;
  if (!isSingle && entry && !NO_ENTRY.test(entry)) throw row.refuse(`say in the column exercise what ${entry} is for`);
  return {
    entry,
    note,
    grade: parseGrade(row, maxScore),
    adjust: parseAdjustment(row, maxScore),
    extension: parseExtension(row, due),
  };
}

function parseGrade({ cells: { grade: text }, refuse }: SheetRow, maximum: number): number | undefined {
  if (text === undefined) return undefined;
  const grade = parsePoints(text, maximum);
  if (grade !== undefined) return grade;
  throw refuse(`the grade is "${text}", expected a number from 0 to ${maximum}, or a percentage`);
}

function parseAdjustment({ cells: { adjust: text }, refuse }: SheetRow, maximum: number): number | undefined {
  if (text === undefined) return undefined;
  const [, sign = "", size = ""] = /^([-−–+]?) *(.*)$/s.exec(text) ?? [];
  const points = parsePoints(size, maximum);
  if (points !== undefined) return ["", "+"].includes(sign) ? points : -points;
  throw refuse(`adjust is "${text}", expected a number from -${maximum} to ${maximum}, or a percentage`);
}

function parseExtension({ cells: { extension: text }, refuse }: SheetRow, due?: string): Extension | undefined {
  if (text === undefined) return undefined;
  if (!due) throw refuse("an extension needs a due time; give --due");
  const days = numberIn(text.replace(/\s*(days?|dias?)$/i, ""));
  if (days !== undefined && days <= MAX_EXTENSION_DAYS) return days;
  const time = dueTimeIn(text);
  if (!time) throw refuse(`the extension is "${text}", expected a number of days, or a time such as ${TIME_EXAMPLE}`);
  if (time < due) throw refuse(`the extension ends at ${time}, which is before the due time, ${due}`);
  return time;
}

/** A number up to `maximum`, or a percentage of it. */
function parsePoints(text: string, maximum: number): number | undefined {
  const number = numberIn(text.replace(/%$/, ""));
  const points = number !== undefined && text.endsWith("%") ? (number * maximum) / 100 : number;
  return points !== undefined && points <= maximum ? points : undefined;
}
