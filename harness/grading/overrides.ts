import type { Assignment, Exercise } from "../problem/assignment.ts";
import { closest } from "../problem/naming.ts";
import { remember } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { folded } from "../text/names.ts";
import { TIME_EXAMPLE, typedTime } from "../text/time.ts";
import { numberCell, numberIn, readSheet, sheetBytes } from "./gradebook/sheet.ts";
import type { EntryOverrides } from "./intake/lab.ts";
import type { Student } from "./intake/roster.ts";

/** One row: the teacher's word on a student, or on one exercise of theirs. */
export interface Override {
  entry?: string;
  /** Out of the maximum score, or of the exercise's points. */
  grade?: number;
  note?: string;
  /** A number of days, or the student's own due time. */
  extension?: number | string;
  /** Added to the grade, so it may be negative. */
  adjust?: number;
}

/** All the rows of one student. Those of exercises go by the exercises' names. */
export interface Overrides extends Override {
  exercises?: Map<string, Override>;
}

type Terms = Pick<Assignment, "exercises" | "isSingle" | "due">;

/** As an `entry` with no exercise, it says that the files which fit no exercise hold no work. */
const NONE = /^(none|nenhum)$/i;
const MAX_EXTENSION_DAYS = 3650;
const WHOLE = "";

/**
 * By student key. A team's row holds for each member who has none. A row that cannot be applied is an error, since
 * passing over it would leave a wrong grade.
 */
export function readOverrides(
  file: string,
  students: Student[],
  maxScore: number,
  terms: Terms = { exercises: [], isSingle: true },
): Map<string, Overrides> {
  const rows = new Map<string, Map<string, Override>>();
  for (const row of overrideRows(file, terms.isSingle)) {
    const { student: who = "" } = row.cells;
    const [key, ...others] = keysCalled(who, students);
    if (!key) throw row.refuse(`no student is called "${who}"; use the key from grades.csv`);
    if (others.length > 0) throw row.refuse(`"${who}" could be ${[key, ...others].join(" or ")}; use the key`);
    const exercise = exerciseOf(row, terms);
    const own = remember(rows, key, () => new Map());
    if (own.has(exercise?.name ?? WHOLE)) throw row.refuse(`${key} has a row already`);
    own.set(exercise?.name ?? WHOLE, exercise ? ofExercise(row, exercise) : ofWhole(row, maxScore, terms));
  }
  return new Map(
    students.flatMap(({ key, team }) => {
      const all = new Map([...(rows.get(team?.key ?? key) ?? []), ...(rows.get(key) ?? [])]);
      const exercises = new Map([...all].filter(([name]) => name !== WHOLE));
      return all.size > 0 ? [[key, { ...all.get(WHOLE), exercises: exercises.size > 0 ? exercises : undefined }]] : [];
    }),
  );
}

export function rulingsOf(overrides: Overrides, { exercises, isSingle }: Terms): EntryOverrides {
  const named = exercises.flatMap((exercise): [Exercise, string][] => {
    const entry = isSingle ? overrides.entry : overrides.exercises?.get(exercise.name)?.entry;
    return entry === undefined ? [] : [[exercise, entry]];
  });
  return { named: new Map(named), dismissed: !isSingle && overrides.entry !== undefined };
}

function exerciseOf({ cells: { exercise: name }, refuse }: OverrideRow, terms: Terms): Exercise | undefined {
  if (name === undefined) return undefined;
  const [exercise, rival] = closest(name, terms.exercises);
  if (exercise && !rival) return terms.isSingle ? undefined : exercise;
  throw refuse(`no exercise is called "${name}"; expected ${terms.exercises.map((each) => each.name).join(", ")}`);
}

function ofExercise(row: OverrideRow, { points }: Exercise): Override {
  const { entry, note, extension, adjust } = row.cells;
  if (extension ?? adjust) throw row.refuse("extension and adjust are for the whole assignment; leave exercise empty");
  return { entry, note, grade: gradeOf(row, points || 1) };
}

function ofWhole(row: OverrideRow, maxScore: number, { isSingle, due }: Terms): Override {
  const { entry, note, grade, adjust, extension } = row.cells;
  if (!isSingle && entry && !NONE.test(entry)) throw row.refuse(`say in the column exercise what ${entry} is for`);
  if (grade && adjust) throw row.refuse("a grade is final, so it takes no adjust; keep one of the two");
  if (extension && !due) throw row.refuse("an extension needs a due time; give --due");
  return { entry, note, grade: gradeOf(row, maxScore), adjust: adjustOf(row, maxScore), extension: extensionOf(row) };
}

function gradeOf({ cells: { grade: text }, refuse }: OverrideRow, most: number): number | undefined {
  if (text === undefined) return undefined;
  const grade = pointsIn(text, most);
  if (grade !== undefined) return grade;
  throw refuse(`the grade is "${text}", expected a number from 0 to ${most}, or a percentage`);
}

function adjustOf({ cells: { adjust: text }, refuse }: OverrideRow, most: number): number | undefined {
  if (text === undefined) return undefined;
  const [, sign = "", size = ""] = /^'?([-−–+]?) *(.*)$/s.exec(text) ?? [];
  const points = pointsIn(size, most);
  if (points !== undefined) return ["", "+"].includes(sign) ? points : -points;
  throw refuse(`adjust is "${text}", expected a number from -${most} to ${most}, or a percentage`);
}

function extensionOf({ cells: { extension: text }, refuse }: OverrideRow): Override["extension"] {
  if (text === undefined) return undefined;
  const days = numberIn(text.replace(/ *(days?|dias?)$/i, ""));
  const extension = days !== undefined && days <= MAX_EXTENSION_DAYS ? days : typedTime(text);
  if (extension !== undefined) return extension;
  throw refuse(`the extension is "${text}", expected a number of days, or a time such as ${TIME_EXAMPLE}`);
}

function pointsIn(text: string, most: number): number | undefined {
  const number = numberIn(text.replace(/%$/, ""));
  const points = number !== undefined && text.endsWith("%") ? (number * most) / 100 : number;
  return points !== undefined && points <= most ? points : undefined;
}

/** The keys of the students, or else of the teams, that go by a name. */
export function keysCalled(who: string, students: Student[]): string[] {
  // grades.csv puts an apostrophe before a name that looks like a formula.
  const wanted = folded(who.replace(/^'(?=[=+\-@])/, ""));
  const isWanted = (text: string | null): boolean => !!text && folded(text) === wanted;
  const teams = students.flatMap(({ team }) => team ?? []);
  const readings = [
    ...(["key", "id", "name"] as const).map((field) => students.filter((student) => isWanted(student[field]))),
    teams.filter(({ key, name }) => isWanted(key) || isWanted(name)),
  ];
  return [...new Set(readings.find((found) => found.length > 0)?.map(({ key }) => key))];
}

/** The first four are those of release 1, so a row of them fits every file. */
export const OVERRIDE_COLUMNS = ["student", "entry", "grade", "note", "exercise", "extension", "adjust"] as const;
type Column = (typeof OVERRIDE_COLUMNS)[number];

const HEADINGS: Record<Column, RegExp> = {
  student: /^(student|key|alun[oa]|estudante)$/,
  entry: /^(entry|entry file|file|arquivo|ficheiro)$/,
  grade: /^(grade|nota)$/,
  note: /^(note|comment|observacao|comentario)$/,
  exercise: /^(exercises?|exercicios?)$/,
  extension: /^(exten[st]ions?|extensao|prorrogacao)$/,
  adjust: /^(adjust(ment)?|ajuste)$/,
};

export interface OverrideRow {
  /** An empty cell is undefined. */
  cells: Partial<Record<Column, string>>;
  refuse(reason: string): UserError;
}

/** The filled rows of overrides.csv, if there is one. */
export function overrideRows(file: string, isSingle: boolean): OverrideRow[] {
  const sheet = isFile(file) ? readSheet(file) : undefined;
  const rows = sheet?.rows.map((row) => row.map((cell) => cell.trim().replaceAll("\r\n", "\n"))) ?? [];
  const headed = rows.findIndex((row) => row.some((cell) => HEADINGS.student.test(folded(cell))));
  const start = headed < 0 ? rows.findIndex((row) => row.some(Boolean)) : headed;
  const header = rows[start] ?? [];
  const columns = OVERRIDE_COLUMNS.map((name) => header.findIndex((cell) => HEADINGS[name].test(folded(cell))));
  // A column of the teacher's own is fine, unless it may be one of ours misspelled.
  const lacksOne = (isSingle ? columns.slice(0, 4) : columns).includes(-1);
  const unknown = lacksOne ? header.find((cell, index) => cell && !columns.includes(index)) : undefined;
  if (start >= 0 && (unknown !== undefined || columns[0] === -1)) {
    throw new UserError(
      `${file}: the first row must name the columns ${OVERRIDE_COLUMNS.join(", ")}; it has "${unknown ?? header.join(", ")}"`,
    );
  }
  return rows.flatMap((row, index) => {
    if (index <= start || !row.some(Boolean)) return [];
    const refuse = (reason: string): UserError => new UserError(`${file}, row ${index + 1}: ${reason}`);
    const split = sheet?.delimiter === "," && splitNumberIn(row, header);
    if (split)
      throw refuse(
        `${split} is ambiguous, since a comma also ends a cell; write ${split.replace(",", ".")} or "${split}"`,
      );
    if (row.slice(header.length).some(Boolean))
      throw refuse("it has more cells than the first row; put quotes around a cell with a comma");
    const cells = Object.fromEntries(OVERRIDE_COLUMNS.map((name, at) => [name, row[columns[at] ?? -1] || undefined]));
    return { cells, refuse };
  });
}

/** Our name for the column under a heading. */
export function overrideColumnOf(heading: string): string | undefined {
  return OVERRIDE_COLUMNS.find((name) => HEADINGS[name].test(folded(heading)));
}

/** A decimal comma without quotes, as in `bia,,7,5`, leaves half of the number in the cell beside it. */
function splitNumberIn(row: string[], header: string[]): string | undefined {
  const mayHoldNumber = (at: number): boolean => {
    const heading = folded(header[at] ?? "");
    return heading !== "" && !HEADINGS.entry.test(heading) && !HEADINGS.note.test(heading);
  };
  const numeric = [HEADINGS.grade, HEADINGS.adjust].map((name) => header.findIndex((cell) => name.test(folded(cell))));
  const starts = numeric
    .flatMap((at) => [at - 1, at])
    .filter((at) => at >= 0 && !(mayHoldNumber(at) && mayHoldNumber(at + 1)));
  return starts.map((at) => `${row[at]},${row[at + 1]}`).find((pair) => /^[+-]?\d+,\d+%?$/.test(pair));
}

/** A row to paste into overrides.csv, from its cells by our names for the columns. Undefined if the file lacks one of them. */
export type OverrideLine = (cells: Record<string, string | number | null>) => string | undefined;

/** The rows follow the teacher's own file, whose columns may be in any order and parted by semicolons. */
export function overrideLineFor(file: string): OverrideLine {
  const sheet = readSheet(file);
  const header = sheet.rows.find((row) => row.some((cell) => overrideColumnOf(cell) === "student")) ?? [];
  const columns = header.map((cell) => overrideColumnOf(cell) ?? "");
  const textOf = (value: string | number | null = null): string =>
    typeof value === "string" ? value : numberCell(value, sheet.delimiter === ";");
  return (cells) => {
    if (Object.keys(cells).some((name) => !columns.includes(name))) return undefined;
    const rows = [columns.map((name) => textOf(cells[name]))];
    return sheetBytes({ ...sheet, rows, encoding: "utf8", bom: false, preamble: "", lineEnd: "\n" })
      .toString()
      .slice(0, -1);
  };
}
