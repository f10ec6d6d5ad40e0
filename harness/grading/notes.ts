// What the teacher should know of a grading, beyond the grades.
import type { Message } from "../message/message.ts";
import { assignmentSuggestion } from "../problem/assignment.ts";
import { lostCases } from "../problem/cases.ts";
import { stemOf } from "./intake/sorting.ts";
import type { Grading } from "./result.ts";

/** `doubts` has those about each exercise's answers, in the exercises' order. */
export function problemNotes(
  { assignment: { exercises, isSingle }, exposing }: Grading,
  doubts: Message[][],
): Message[] {
  const notes = exercises.flatMap(({ name, problem }, index) =>
    [...(doubts[index] ?? []), ...problem.warnings, ...lostCases(problem)].map(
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
