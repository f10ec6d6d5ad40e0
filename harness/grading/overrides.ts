// The teacher's decisions about single students. Every filled cell of overrides.csv takes effect, or is answered by a
// refusal or a note.
import type { Message } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { closest } from "../problem/naming.ts";
import { groupBy, remember } from "../system/collections.ts";
import { writeWhole } from "../system/files.ts";
import { folded } from "../text/names.ts";
import { dueTimeIn, TIME_EXAMPLE } from "../text/time.ts";
import type { Enrolled } from "./gradebook/enrol.ts";
import { asFolderName } from "./gradebook/matching.ts";
import { numberIn, sheetBytes } from "./gradebook/sheet.ts";
import type { EntryOverrides } from "./intake/programs.ts";
import { dueTimeOf, type Extension, type SiteTimes } from "./lateness.ts";
import {
  type Cells,
  filledRows,
  OVERRIDE_COLUMNS,
  type OverridesSheet,
  ownColumns,
  readOverridesSheet,
  type SheetRow,
  withCells,
} from "./overrides-sheet.ts";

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

/** What is decided about a student's whole assignment, and about single exercises, by their names. */
export interface Overrides extends Override {
  exercises?: Map<string, Override>;
}

/** What the cells are read against. */
export interface OverridesContext {
  assignment: Pick<Assignment, "exercises" | "isSingle" | "due">;
  maxScore: number;
  students: StudentOutline[];
}

export interface ClassOverrides {
  /** By the key of a student, whose team's cells are merged in, or of a team. */
  overrides: Map<string, Overrides>;
  /** What is to be said of the cells that change no grade. */
  notes: Message[];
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

type StudentOutline = Pick<Enrolled, "key" | "name" | "id" | "team"> & { row?: { times?: SiteTimes } };
type Field = keyof Override;

/** One filled cell. */
interface ParsedCell<F extends Field = Field> extends Subject {
  row: number;
  field: F;
  value: NonNullable<Override[F]>;
}

export const OVERRIDE_FIELDS: Field[] = ["entry", "grade", "note", "extension", "adjust"];
/** The `entry` "none", with no exercise, says that the files which fit no exercise hold no work. */
const NO_ENTRY = /^(none|nenhum)$/i;
const MAX_EXTENSION_DAYS = 3650;

/** A cell that cannot be applied is an error, since passing over it would leave a wrong grade. */
export function overridesIn(sheet: OverridesSheet, context: OverridesContext): ClassOverrides {
  const { assignment, students } = context;
  const names = ownColumns(sheet, assignment.isSingle ? OVERRIDE_COLUMNS.slice(0, 4) : OVERRIDE_COLUMNS);
  const notes: Message[] = names.length > 0 ? [{ code: "columns-not-read", names }] : [];
  const rows = rowsOf(sheet, context);
  const numbersOf = (some: SheetRow[]): string[] => some.map(({ number }) => String(number));
  const idle = rows.filter(({ cells }) => !OVERRIDE_FIELDS.some((field) => cells[field]));
  if (idle.length > 0) notes.push({ code: "rows-decide-nothing", rows: numbersOf(idle) });
  const unheaded = rows.filter((row) => row.hasCellWithoutHeading);
  if (unheaded.length > 0) notes.push({ code: "cells-without-heading", rows: numbersOf(unheaded) });

  const byKey = new Map<string, ParsedCell[]>();
  for (const row of rows) {
    const subject = subjectOf(row, context);
    const earlier = remember(byKey, subject.key, () => []);
    for (const decision of parseCells(row, subject, context)) {
      refuseClash(row, decision, earlier);
      earlier.push(decision);
    }
  }

  const overrides = new Map<string, Overrides>();
  const teams = new Map(students.flatMap(({ team }) => (team ? [[team.key, { ...team, id: null }]] : [])));
  for (const owner of [...students, ...teams.values()] as StudentOutline[]) {
    const decisions = [owner.key, owner.team?.key].flatMap((key) => byKey.get(key ?? "") ?? []);
    if (decisions.length === 0) continue;
    const merged = merge(decisions, owner, context);
    overrides.set(owner.key, merged.overrides);
    if (!teams.has(owner.key)) notes.push(...merged.notes);
  }
  return { overrides, notes: joinKeys(notes) };
}

export function decidedCells(sheet: OverridesSheet, context: OverridesContext): DecidedCell[] {
  return rowsOf(sheet, context).flatMap((row) => {
    const subject = subjectOf(row, context);
    return OVERRIDE_FIELDS.flatMap((field) => (row.cells[field] ? { ...subject, field, text: row.cells[field] } : []));
  });
}

/**
 * Sets cells for one subject, in whichever rows hold them, and replaces the file whole. An empty text undoes a
 * decision. A change that `overridesIn` refuses leaves the file as it was.
 */
export function changeOverrides(
  file: string,
  subject: Subject,
  changes: Pick<Cells, Field>,
  context: OverridesContext,
): ClassOverrides {
  let sheet = readOverridesSheet(file);
  for (const field of OVERRIDE_FIELDS.filter((each) => changes[each] !== undefined)) {
    const rows = rowsOf(sheet, context).filter((row) => {
      const { key, exercise } = subjectOf(row, context);
      return key === subject.key && exercise === subject.exercise;
    });
    const row = rows.find(({ cells }) => cells[field]) ?? rows[0];
    const names = row ? {} : { student: subject.key, exercise: subject.exercise };
    sheet = withCells(sheet, row?.number, { ...names, [field]: changes[field] });
  }
  const changed = overridesIn(sheet, context);
  writeWhole(file, sheetBytes(sheet));
  return changed;
}

/** The only overrides that bear on judging: which file is the entry. Students with no such override are left out. */
export function entryOverridesOf(
  overrides: Map<string, Overrides>,
  { exercises, isSingle }: OverridesContext["assignment"],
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

function rowsOf(sheet: OverridesSheet, { students }: OverridesContext): SheetRow[] {
  return filledRows(sheet, (who) => findKeys(who, students).length > 0);
}

/** A row that names the only problem of its assignment is about the whole assignment. */
function subjectOf({ cells, refuse }: SheetRow, { assignment, students }: OverridesContext): Subject {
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

/** Merges a student's cells with the team's, which come after them in `decisions`. */
function merge(
  decisions: ParsedCell[],
  { key, row: gradebookRow }: StudentOutline,
  { assignment: { due = "" }, maxScore }: OverridesContext,
): { overrides: Overrides; notes: Message[] } {
  const dueWith = (extension?: Extension): string => dueTimeOf(due, gradebookRow?.times, extension);
  const winners = new Map<ParsedCell, ParsedCell>();
  const byExercise = new Map<string | undefined, Override>();
  for (const rivals of groupBy(decisions, ({ exercise = "", field }) => `${field} ${exercise}`)) {
    const [own, team = own] = rivals as [ParsedCell, ParsedCell?];
    const winner = own.field === "extension" && dueWith(team.value) > dueWith(own.value) ? team : own;
    const value = own.field === "note" ? [...new Set([team.value, own.value])].join("\n") : winner.value;
    Object.assign(
      remember(byExercise, own.exercise, () => ({})),
      { [own.field]: value },
    );
    for (const rival of rivals) winners.set(rival, winner);
  }

  const notes: Message[] = [];
  const keys = [key];
  const find = (field: Field, exercise?: string): ParsedCell | undefined =>
    decisions.find((each) => each.field === field && each.exercise === exercise);
  // A grade is final, except that a member's own adjustment moves the team's.
  const ownAdjustment = find("adjust")?.key === key ? find("adjust") : undefined;
  for (const [decision, winner] of winners) {
    const { row, field, exercise, value } = decision;
    if (field === "note" || decision === ownAdjustment) continue;
    const by = find("grade") ?? find("grade", exercise) ?? winner;
    if (by !== decision) notes.push({ code: "cell-outranked", row, field, keys, byRow: by.row, byField: by.field });
    else if (field === "extension" && dueWith(value) === dueWith()) notes.push({ code: "extends-nothing", row, keys });
  }

  const whole = byExercise.get(undefined) ?? {};
  if (whole.grade !== undefined && ownAdjustment) {
    const adjusted = whole.grade + Number(ownAdjustment.value);
    whole.grade = Math.max(0, Math.min(maxScore, adjusted));
    if (whole.grade !== adjusted) notes.push({ code: "adjust-cut", keys });
  }
  byExercise.delete(undefined);
  const exercises = byExercise.size > 0 ? (byExercise as Map<string, Override>) : undefined;
  return { overrides: { ...whole, exercises }, notes };
}

/** Says once what holds for several members of a team. */
function joinKeys(notes: Message[]): Message[] {
  return groupBy(notes, (note) => JSON.stringify({ ...note, keys: undefined })).map((alike) => {
    const keys = alike.flatMap((note) => ("keys" in note ? note.keys : []));
    return (keys.length > 0 ? { ...alike[0], keys } : alike[0]) as Message;
  });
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
