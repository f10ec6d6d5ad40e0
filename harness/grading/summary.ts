import type { Message } from "../message/message.ts";
import { assignmentSuggestion } from "../problem/assignment.ts";
import { findLostCases } from "../problem/cases.ts";
import { stemOf } from "../system/paths.ts";
import type { GradingFolder } from "./folder.ts";
import { readJson } from "./folder.ts";
import type { Grading, StudentResult } from "./result.ts";

type Earlier = { maxScore: number; students: Pick<StudentResult, "key" | "name" | "score">[] };

/** A score that differs from the last grading's. Undefined stands for a student who was not, or is no longer, there. */
export interface Move {
  key: string;
  name: string;
  from: number | null | undefined;
  to: number | null | undefined;
}

export function earlierGrading(folder: GradingFolder): Earlier | undefined {
  const earlier = readJson<Earlier>(folder.path("results.json"));
  return Array.isArray(earlier?.students) ? earlier : undefined;
}

export function movesSince(earlier: Earlier, rows: StudentResult[]): Move[] {
  const scores = (students: Earlier["students"]): Map<string, number | null> =>
    new Map(students.map(({ key, score }) => [key, score]));
  const [before, after] = [scores(earlier.students), scores(rows)];
  const everyone = new Map([...earlier.students, ...rows].map(({ key, name }) => [key, name]));
  const moves = Array.from(everyone, ([key, name]) => ({ key, name, from: before.get(key), to: after.get(key) }));
  return moves.filter(({ from, to }) => from !== to);
}

// What the teacher should know of a grading, beyond the grades.

/** `doubts` has those about each exercise's answers, in the exercises' order. */
export function problemNotes(
  { assignment: { exercises, isSingle }, exposing }: Grading,
  doubts: Message[][],
): Message[] {
  const notes = exercises.flatMap(({ name, problem }, index) =>
    [...(doubts[index] ?? []), ...problem.warnings, ...findLostCases(problem)].map(
      (reason): Message => (isSingle ? reason : { code: "in-exercises", causes: [{ names: [name], reason }] }),
    ),
  );
  const unseen = exercises
    .filter(({ problem }) => !problem.cases.some(({ visible }) => visible))
    .map(({ name }) => name);
  if (unseen.length > 0) {
    const reason: Message = { code: "nothing-visible" };
    notes.push(isSingle ? reason : { code: "in-exercises", causes: [{ names: unseen, reason }] });
  }
  const names = exercises.filter(({ problem }) => !problem.generator).map(({ name }) => name);
  return exposing && names.length > 0 ? [...notes, { code: "not-probed", names }] : notes;
}

export function classNotes({ assignment, students: rows }: Grading): Message[] {
  const programs = rows.flatMap(({ reason }) => (reason?.code === "several-programs" ? reason.paths : []));
  const notes = assignmentSuggestion(assignment, programs.map(stemOf));
  const senders = rows.filter(({ exercises }) => exercises.some(({ status }) => status !== "no-submission"));
  const keys = senders.filter(({ lateness }) => !lateness).map(({ key }) => key);
  if (!assignment.due || keys.length === 0) return notes;
  return [...notes, keys.length === senders.length ? { code: "no-times" } : { code: "no-time", keys }];
}

/** What the teacher is told of this grading, beyond the grades. */
export interface Summary {
  layouts: string[];
  /** Programs that were run now. */
  judged: number;
  /** Undefined at the first grading. */
  moves: Move[] | undefined;
  /** Students with no line in the gradebook. */
  unmatched: StudentResult[];
  notes: Message[];
  /** The student who was judged again. */
  appeal?: StudentResult;
}
