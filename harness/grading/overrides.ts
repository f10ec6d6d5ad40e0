import type { Assignment, Exercise } from "../problem/assignment.ts";
import { closest } from "../problem/naming.ts";
import { remember } from "../system/collections.ts";
import { folded } from "../text/names.ts";
import { TIME_EXAMPLE, typedTime } from "../text/time.ts";
import { numberIn } from "./gradebook/sheet.ts";
import type { EntryOverrides } from "./intake/lab.ts";
import type { Student } from "./intake/roster.ts";
import { type OverrideRow, overrideRows } from "./override-sheet.ts";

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
