// What the teacher is told at the end of a grading, beyond the grades.
import { findNestedAnswers } from "../judge/contains.ts";
import { twoDecimals } from "../judge/score.ts";
import { noteOn } from "../message/grading.ts";
import type { Message } from "../message/message.ts";
import { assignmentSuggestion, type Exercise } from "../problem/assignment.ts";
import { readCase } from "../problem/case-data.ts";
import { findLostCases } from "../problem/cases.ts";
import type { Problem } from "../problem/model.ts";
import { stemOf } from "../system/paths.ts";
import { type GradingFolder, readJson } from "./folder.ts";
import type { JudgedClass } from "./judged.ts";
import type { Marks } from "./marks-file.ts";
import {
  authorOf,
  awaitsTeacher,
  type ExerciseResult,
  type Grading,
  marksCount,
  type StudentResult,
} from "./result.ts";

export interface Summary {
  layouts: string[];
  /** How many programs were run now. */
  judged: number;
  /** The first grading of a folder has no moves. */
  moves: Move[] | undefined;
  /** The students who have no row in the gradebook. */
  unmatched: StudentResult[];
  notes: Message[];
  /** The student whom `--student` names. */
  appeal?: StudentResult;
}

/** A score that differs from the last grading's. Undefined stands for a student who was not, or is no longer, there. */
export interface Move {
  key: string;
  name: string;
  from: number | null | undefined;
  to: number | null | undefined;
}

/** The part of the last grading's results.json that the new grading is compared with. */
export interface EarlierGrading {
  maxScore: number;
  /** Only a lab's students have `exercises`. */
  students: (Pick<StudentResult, "key" | "name" | "score" | "earned"> & { exercises?: { score: number | null }[] })[];
}

export function readEarlierGrading(folder: GradingFolder): EarlierGrading | undefined {
  const earlier = readJson<EarlierGrading>(folder.path("results.json"));
  return Array.isArray(earlier?.students) ? earlier : undefined;
}

export function findMoves(earlier: EarlierGrading, { students }: Grading): Move[] {
  const before = new Map(earlier.students.map(({ key, score }) => [key, score]));
  const after = new Map(students.map(({ key, score }) => [key, score]));
  const names = new Map([...earlier.students, ...students].map(({ key, name }) => [key, name]));
  const moves = Array.from(names, ([key, name]) => ({ key, name, from: before.get(key), to: after.get(key) }));
  return moves.filter(({ from, to }) => from !== to);
}

/** Notes on what may be wrong with the teacher's own cases and settings. */
export function problemNotes({ assignment: { exercises }, exposing }: Grading, judged: JudgedClass): Message[] {
  const notes = exercises.flatMap((exercise, index) => {
    const { suspectCases: names = [], mendNote } = judged.exercises[index] ?? {};
    const suspicions: Message[] = names.length > 0 ? [{ code: "solution-fails", names }] : [];
    if (mendNote) suspicions.push(mendNote);
    const reasons = [
      ...suspicions,
      ...exercise.problem.warnings,
      ...findLostCases(exercise.problem),
      ...nestedAnswersNote(exercise.problem),
    ];
    return reasons.map((reason) => inExercises([exercise], reason));
  });
  const allHidden = exercises.filter(({ problem }) => !problem.cases.some(({ visible }) => visible));
  if (allHidden.length > 0) notes.push(inExercises(allHidden, { code: "nothing-visible" }));
  const unprobed = exercises.filter(({ problem }) => !problem.generator).map(({ name }) => name);
  if (exposing && unprobed.length > 0) notes.push({ code: "not-probed", names: unprobed });
  return notes;
}

function nestedAnswersNote(problem: Problem): Message[] {
  if (problem.settings.compare !== "contains") return [];
  const answers = problem.cases.map((each) => String(readCase(problem, each).answer));
  const [inner, outer] = findNestedAnswers(answers, problem.comparison) ?? [];
  return inner && outer ? [{ code: "nested-answers", inner, outer }] : [];
}

function inExercises(exercises: Exercise[], reason: Message): Message {
  const names = exercises.flatMap(({ label }) => label ?? []);
  return names.length > 0 ? { code: "in-exercises", causes: [{ names, reason }] } : reason;
}

/** Notes on what the students sent: files that suggest several exercises, and uploads with no time. */
export function classNotes({ assignment, students }: Grading): Message[] {
  const programs = students.flatMap(({ reason }) => (reason?.code === "several-programs" ? reason.paths : []));
  const notes = assignmentSuggestion(assignment, programs.map(stemOf));
  const senders = students.filter(({ exercises }) => exercises.some(({ status }) => status !== "no-submission"));
  const untimed = senders.filter(({ lateness }) => !lateness);
  // Apart from an exercise, only an unreadable time can send a student to review.
  const hasUnreadableTime = ({ status, exercises }: StudentResult): boolean =>
    status === "needs-review" && !exercises.some(awaitsTeacher);
  const keys = untimed.filter((student) => !hasUnreadableTime(student)).map(({ key }) => key);
  if (!assignment.due || keys.length === 0) return notes;
  return [...notes, untimed.length === senders.length ? { code: "no-times" } : { code: "no-time", keys }];
}

/** Notes on what the teacher set and the grades do not follow: an adjustment past the scale, and a due time. */
export function decisionNotes({ assignment: { due }, maxScore, students }: Grading, judged: JudgedClass): Message[] {
  const cut = students.filter(({ earned, penalty, adjustment }) => {
    const score = earned === null ? 0 : twoDecimals(earned * (1 - penalty / 100) + (100 * adjustment) / maxScore);
    return score < 0 || score > 100;
  });
  const earlier = judged.students.filter(({ times: { ownDue } }) => due && ownDue && ownDue < due);
  const notes = [...noteOn("adjust-cut", cut), ...noteOn("earlier-due-time", earlier)];
  // Once anybody has an override, Moodle's worksheet has a due time in every row.
  const enrolled = judged.students.filter(({ gradebookIndex }) => gradebookIndex !== undefined);
  const areAllLater = enrolled.every(({ times: { ownDue } }) => due && ownDue && ownDue > due);
  return enrolled.length > 0 && areAllLater ? [...notes, { code: "later-due-times" }] : notes;
}

/** Notes on the marks that are stale, that a given grade outranks, or whose student or exercise is not here. */
export function markNotes({ students }: Grading, { uses, manual }: Marks): Message[] {
  const having = (holds: (result: ExerciseResult, student: StudentResult) => boolean): StudentResult[] =>
    students.filter((student) => student.exercises.some((result) => holds(result, student)));
  const stale = having(({ marks }) => marks.comments.some(({ isStale }) => isStale));
  const outranked = having((result, student) => {
    const { comments, manual: byHand } = result.marks;
    const hasPoints = byHand?.percent !== undefined || comments.some(({ comment }) => comment.points !== 0);
    return hasPoints && !marksCount(student, result);
  });
  const targets = new Set(
    students.flatMap((each) => each.exercises.map(({ exercise }) => `${authorOf(each)} (${exercise.name})`)),
  );
  const lost = new Set([...uses, ...manual].map(({ student, exercise }) => `${student} (${exercise})`));
  const unused = [...lost].filter((target) => !targets.has(target)).map((key) => ({ key }));
  return [
    ...noteOn("stale-comments", stale),
    ...noteOn("marks-outranked", outranked),
    ...noteOn("marks-unused", unused),
  ];
}

/** Moodle takes the feedback of an assignment for teams only by group, and a team with no grade has no page. */
export function teamNotes({ students, teams }: Grading): Message[] {
  if (teams.length === 0) return [];
  const withPages = new Set(teams.filter(({ status }) => status === "graded").map(({ key }) => key));
  const unreached = students.filter(({ status, team }) => status === "graded" && !withPages.has(team?.key ?? ""));
  return noteOn("no-team-page", unreached);
}

/** A grade in overrides.csv is out of `--max-score`, so a new scale changes what it is worth. */
export function scaleNotes(earlier: EarlierGrading | undefined, { maxScore, students }: Grading): Message[] {
  const hasOverrides = students.some(({ flags }) => flags.includes("overridden"));
  if (!earlier || earlier.maxScore === maxScore || !hasOverrides) return [];
  return [{ code: "scale-changed", from: earlier.maxScore, to: maxScore }];
}
