// The teacher's decisions about single students. Every filled cell of overrides.csv takes effect, or is answered by a
// refusal or a note.
import type { Message } from "../message/message.ts";
import type { Exercise } from "../problem/assignment.ts";
import { groupBy, remember } from "../system/collections.ts";
import { writeWhole } from "../system/files.ts";
import { sheetBytes } from "./gradebook/sheet.ts";
import type { EntryOverrides } from "./intake/programs.ts";
import { dueTimeOf, type Extension } from "./lateness.ts";
import {
  cellsByKey,
  type Field,
  OVERRIDE_FIELDS,
  type Override,
  type OverridesContext,
  type ParsedCell,
  rowsOf,
  type StudentOutline,
  type Subject,
  subjectOf,
} from "./overrides-cells.ts";
import {
  type Cells,
  OVERRIDE_COLUMNS,
  type OverridesSheet,
  ownColumns,
  readOverridesSheet,
  type SheetRow,
  withCells,
} from "./overrides-sheet.ts";

/** What is decided about a student's whole assignment, and about single exercises, by their names. */
export interface Overrides extends Override {
  exercises?: Map<string, Override>;
}

export interface ClassOverrides {
  /** By the key of a student, whose team's cells are merged in, or of a team. */
  overrides: Map<string, Overrides>;
  /** What is to be said of the cells that change no grade. */
  notes: Message[];
}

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

  const byKey = cellsByKey(rows, context);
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
