// overrides.csv: the teacher's decisions about single students.
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { closest } from "../problem/naming.ts";
import { remember } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { folded } from "../text/names.ts";
import { TIME_EXAMPLE, typedTime } from "../text/time.ts";
import { numberCell, numberIn, readSheet, sheetBytes } from "./gradebook/sheet.ts";
import type { EntryOverrides } from "./intake/programs.ts";
import type { Student } from "./intake/roster.ts";

/** One row: a decision about a student, or about one exercise of theirs. */
export interface Override {
  entry?: string;
  /** Out of the maximum score, or of the exercise's points. */
  grade?: number;
  note?: string;
  /** A number of days, or the student's own due time. */
  extension?: number | string;
  /** Points to add to the grade. They may be negative. */
  adjust?: number;
}

/** All the rows of one student: the row about the whole assignment, and the others by their exercises' names. */
export interface Overrides extends Override {
  exercises?: Map<string, Override>;
}

/** Makes a row to paste into overrides.csv, or gives undefined if the file lacks a column for one of the cells. */
export type OverrideLine = (cells: Record<string, string | number | null>) => string | undefined;

type AssignmentOutline = Pick<Assignment, "exercises" | "isSingle" | "due">;
type StudentNames = Pick<Student, "key" | "name" | "id" | "team">;
type Column = (typeof OVERRIDE_COLUMNS)[number];

interface SheetRow {
  /** An empty cell is undefined. */
  cells: Partial<Record<Column, string>>;
  /** Makes an error that names the file and the row. */
  refuse(reason: string): UserError;
}

/** The first four columns are those of release 1, so a row of those four fits every file. */
export const OVERRIDE_COLUMNS = ["student", "entry", "grade", "note", "exercise", "extension", "adjust"] as const;

const HEADINGS: Record<Column, RegExp> = {
  student: /^(student|key|alun[oa]|estudante)$/,
  entry: /^(entry|entry file|file|arquivo|ficheiro)$/,
  grade: /^(grade|nota)$/,
  note: /^(note|comment|observacao|comentario)$/,
  exercise: /^(exercises?|exercicios?)$/,
  extension: /^(exten[st]ions?|extensao|prorrogacao)$/,
  adjust: /^(adjust(ment)?|ajuste)$/,
};

/** The `entry` "none", with no exercise, says that the files which fit no exercise hold no work. */
const NO_ENTRY = /^(none|nenhum)$/i;
const MAX_EXTENSION_DAYS = 3650;
/** Stands in for the exercise's name in a row about the whole assignment. */
const WHOLE_ASSIGNMENT = "";

/**
 * The overrides by student key. A team's row holds for each member who has none. A row that cannot be applied is an
 * error, since passing over it would leave a wrong grade.
 */
export function readOverrides(
  file: string,
  students: StudentNames[],
  maxScore: number,
  assignment: AssignmentOutline,
): Map<string, Overrides> {
  const rowsByKey = new Map<string, Map<string, Override>>();
  for (const row of readRows(file, assignment.isSingle)) {
    const { student: who = "" } = row.cells;
    const [key, ...others] = findKeys(who, students);
    if (!key) throw row.refuse(`no student is called "${who}"; use the key from grades.csv`);
    if (others.length > 0) throw row.refuse(`"${who}" could be ${[key, ...others].join(" or ")}; use the key`);
    const exercise = findExercise(row, assignment);
    const subject = exercise?.name ?? WHOLE_ASSIGNMENT;
    const rows = remember(rowsByKey, key, () => new Map());
    if (rows.has(subject)) throw row.refuse(`${key} has a row already`);
    rows.set(subject, exercise ? parseExerciseRow(row, exercise) : parseAssignmentRow(row, maxScore, assignment));
  }

  const overrides = new Map<string, Overrides>();
  for (const { key, team } of students) {
    const rows = new Map([...(rowsByKey.get(team?.key ?? key) ?? []), ...(rowsByKey.get(key) ?? [])]);
    if (rows.size === 0) continue;
    const exercises = new Map([...rows].filter(([subject]) => subject !== WHOLE_ASSIGNMENT));
    overrides.set(key, { ...rows.get(WHOLE_ASSIGNMENT), exercises: exercises.size > 0 ? exercises : undefined });
  }
  return overrides;
}

/** The only overrides that bear on judging: which file is the entry. Students with no such override are left out. */
export function entryOverridesOf(
  overrides: Map<string, Overrides>,
  { exercises, isSingle }: AssignmentOutline,
): Map<string, EntryOverrides> {
  const entries = new Map<string, EntryOverrides>();
  for (const [key, own] of overrides) {
    const named = new Map<Exercise, string>();
    for (const exercise of exercises) {
      const entry = isSingle ? own.entry : own.exercises?.get(exercise.name)?.entry;
      if (entry !== undefined) named.set(exercise, entry);
    }
    const dismissed = !isSingle && own.entry !== undefined;
    if (named.size > 0 || dismissed) entries.set(key, { named, dismissed });
  }
  return entries;
}

/** The keys of the students whose key, else id, else name is `who`. Failing those, the keys of such teams. */
export function findKeys(who: string, students: StudentNames[]): string[] {
  // grades.csv puts an apostrophe before a name that looks like a formula.
  const wanted = folded(who.replace(/^'(?=[=+\-@])/, ""));
  const isWanted = (text: string | null): boolean => !!text && folded(text) === wanted;
  for (const field of ["key", "id", "name"] as const) {
    const found = students.filter((student) => isWanted(student[field]));
    if (found.length > 0) return found.map(({ key }) => key);
  }
  const teams = students.flatMap(({ team }) => team ?? []).filter(({ key, name }) => isWanted(key) || isWanted(name));
  return [...new Set(teams.map(({ key }) => key))];
}

/** The rows follow the teacher's own file, whose columns may be in any order and separated by semicolons. */
export function overrideLineFor(file: string): OverrideLine {
  const sheet = readSheet(file);
  const columns = sheet.rows.find(isHeader)?.map((heading) => columnNamed(heading) ?? "") ?? [];
  const textOf = (value: string | number | null = null): string =>
    typeof value === "string" ? value : numberCell(value, sheet.delimiter === ";");
  return (cells) => {
    if (Object.keys(cells).some((name) => !columns.includes(name as Column))) return undefined;
    const rows = [columns.map((name) => textOf(cells[name]))];
    const line = sheetBytes({ ...sheet, rows, encoding: "utf8", bom: false, preamble: "", lineEnd: "\n" });
    return line.toString().slice(0, -1);
  };
}

function columnNamed(heading: string): Column | undefined {
  return OVERRIDE_COLUMNS.find((name) => HEADINGS[name].test(folded(heading)));
}

function isHeader(row: string[]): boolean {
  return row.some((cell) => columnNamed(cell) === "student");
}

/** The filled rows under the header. A missing file has none. */
function readRows(file: string, isSingle: boolean): SheetRow[] {
  if (!isFile(file)) return [];
  const sheet = readSheet(file);
  const rows = sheet.rows.map((row) => row.map((cell) => cell.trim().replaceAll("\r\n", "\n")));
  const header = rows.find(isHeader) ?? rows.find((row) => row.some(Boolean));
  if (!header) return [];
  const indices = OVERRIDE_COLUMNS.map((name) => header.findIndex((heading) => columnNamed(heading) === name));
  // A column of the teacher's own is fine, unless it may be one of ours misspelled.
  const lacksColumn = (isSingle ? indices.slice(0, 4) : indices).includes(-1);
  const unknown = lacksColumn ? header.find((heading, index) => heading && !indices.includes(index)) : undefined;
  if (unknown !== undefined || !isHeader(header)) {
    const expected = OVERRIDE_COLUMNS.join(", ");
    throw new UserError(
      `${file}: the first row must name the columns ${expected}; it has "${unknown ?? header.join(", ")}"`,
    );
  }

  const headerIndex = rows.indexOf(header);
  return rows.flatMap((row, index) => {
    if (index <= headerIndex || !row.some(Boolean)) return [];
    const refuse = (reason: string): UserError => new UserError(`${file}, row ${index + 1}: ${reason}`);
    const split = sheet.delimiter === "," && findSplitNumber(row, header);
    if (split) {
      const withPoint = split.replace(",", ".");
      throw refuse(`${split} is ambiguous, since a comma also ends a cell; write ${withPoint} or "${split}"`);
    }
    if (row.slice(header.length).some(Boolean)) {
      throw refuse("it has more cells than the first row; put quotes around a cell with a comma");
    }
    const cells = Object.fromEntries(OVERRIDE_COLUMNS.map((name, at) => [name, row[indices[at] ?? -1] || undefined]));
    return { cells, refuse };
  });
}

/** A decimal comma without quotes, as in `bia,,7,5`, leaves half of the number in the cell beside it. */
function findSplitNumber(row: string[], header: string[]): string | undefined {
  const columns = header.map(columnNamed);
  const mayHoldNumber = (index: number): boolean =>
    !!header[index] && columns[index] !== "entry" && columns[index] !== "note";
  const starts = [columns.indexOf("grade"), columns.indexOf("adjust")]
    .flatMap((index) => [index - 1, index])
    .filter((index) => index >= 0 && !(mayHoldNumber(index) && mayHoldNumber(index + 1)));
  return starts.map((index) => `${row[index]},${row[index + 1]}`).find((pair) => /^[+-]?\d+,\d+%?$/.test(pair));
}

/** The exercise that a row is about. A row about the whole assignment, or about its only problem, has none. */
function findExercise({ cells, refuse }: SheetRow, { exercises, isSingle }: AssignmentOutline): Exercise | undefined {
  if (cells.exercise === undefined) return undefined;
  const [exercise, rival] = closest(cells.exercise, exercises);
  if (exercise && !rival) return isSingle ? undefined : exercise;
  throw refuse(`no exercise is called "${cells.exercise}"; expected ${exercises.map(({ name }) => name).join(", ")}`);
}

function parseExerciseRow(row: SheetRow, { points }: Exercise): Override {
  const { entry, note, extension, adjust } = row.cells;
  if (extension ?? adjust) throw row.refuse("extension and adjust are for the whole assignment; leave exercise empty");
  return { entry, note, grade: parseGrade(row, points || 1) };
}

function parseAssignmentRow(row: SheetRow, maxScore: number, { isSingle, due }: AssignmentOutline): Override {
  const { entry, note, grade, adjust, extension } = row.cells;
  if (!isSingle && entry && !NO_ENTRY.test(entry)) throw row.refuse(`say in the column exercise what ${entry} is for`);
  if (grade && adjust) throw row.refuse("a grade is final, so it takes no adjust; keep one of the two");
  if (extension && !due) throw row.refuse("an extension needs a due time; give --due");
  return {
    entry,
    note,
    grade: parseGrade(row, maxScore),
    adjust: parseAdjustment(row, maxScore),
    extension: parseExtension(row),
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
  const [, sign = "", size = ""] = /^'?([-−–+]?) *(.*)$/s.exec(text) ?? [];
  const points = parsePoints(size, maximum);
  if (points !== undefined) return ["", "+"].includes(sign) ? points : -points;
  throw refuse(`adjust is "${text}", expected a number from -${maximum} to ${maximum}, or a percentage`);
}

function parseExtension({ cells: { extension: text }, refuse }: SheetRow): Override["extension"] {
  if (text === undefined) return undefined;
  const days = numberIn(text.replace(/ *(days?|dias?)$/i, ""));
  const extension = days !== undefined && days <= MAX_EXTENSION_DAYS ? days : typedTime(text);
  if (extension !== undefined) return extension;
  throw refuse(`the extension is "${text}", expected a number of days, or a time such as ${TIME_EXAMPLE}`);
}

/** A number up to `maximum`, or a percentage of it. */
function parsePoints(text: string, maximum: number): number | undefined {
  const number = numberIn(text.replace(/%$/, ""));
  const points = number !== undefined && text.endsWith("%") ? (number * maximum) / 100 : number;
  return points !== undefined && points <= maximum ? points : undefined;
}
