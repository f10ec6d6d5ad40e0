// The outcome of the second step of grading: a class with the teacher's decisions applied, and its grades.
import type { Message } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import type { Student } from "./intake/roster.ts";
import type {
  Assessment,
  ExposingCase,
  JudgedClass,
  JudgedProgram,
  JudgedStudent,
  Status,
  TeacherDetails,
} from "./judged.ts";
import type { ExerciseMarks } from "./marks.ts";
import type { Overrides } from "./overrides.ts";
import type { Likeness } from "./similarity/likeness.ts";

export type StudentFlag =
  | "late"
  | "same-source"
  | "similar"
  | "shipped-solution"
  | "hard-coded"
  | "unstable"
  | "fails-generated"
  | "overridden";

/** A class with its grades: all that the reports are drawn from. */
export interface Grading extends Pick<JudgedClass, "seed" | "sandboxed" | "enforced"> {
  assignment: Assignment;
  maxScore: number;
  students: StudentResult[];
  /** A result for each Moodle team as a whole, which all its members may see. */
  teams: StudentResult[];
  /** The strong pairs and then the few next ones, each by their evidence. */
  similarPairs: SimilarPair[];
  /** The students whom strong pairs join, directly or through others. */
  similarGroups: StudentResult[][];
  /** With `--probe`: generated cases that would catch every program flagged `fails-generated`. */
  exposing?: (ExposingCase & { exercise: Exercise })[];
}

export interface StudentResult extends Pick<JudgedStudent, "key" | "name" | "id" | "team" | "participant" | "strays"> {
  /** While any exercise awaits review or has a judge error, so does the student, and there is no total. */
  status: Status;
  /** Why there is no grade. */
  reason: Message | null;
  /** One for each of the assignment's exercises, in their order. */
  exercises: ExerciseResult[];
  /** The weighted total of the exercises, out of 100, before the penalty and the adjustment. */
  earned: number | null;
  /** Null where the due time or the student's own time is not known. */
  lateness: Lateness | null;
  /** The percentage of `earned` that lateness takes. */
  penalty: number;
  /** What overrides.csv adds to the grade, or takes from it. */
  adjustment: number;
  /** Out of 100, after the penalty and the adjustment. */
  score: number | null;
  /** The score on the scale of `--max-score`. */
  grade: number | null;
  /** The teacher gave the grade, so no total, penalty or adjustment went into it. */
  isGiven: boolean;
  /** The student's own flags, and those of every exercise. */
  flags: StudentFlag[];
  /** The teacher's note, from overrides.csv. */
  note: string | null;
  /** All that overrides.csv decides about the student. */
  overrides: Overrides;
}

/** One student's result in one exercise. */
export interface ExerciseResult {
  exercise: Exercise;
  /** An exercise that was not sent is `no-submission`, and counts as 0 in the total. */
  status: Status;
  /** Why there is no score. */
  reason: Message | null;
  /** Out of 100. */
  score: number | null;
  flags: StudentFlag[];
  /** The keys of the students with the same source, or the first few of many. */
  sameAs: string[];
  /** The teacher's note, from this exercise's row of overrides.csv. */
  note: string | null;
  sourceHash: string | null;
  /** The `Assessment`'s, or the empty text where there is no program. */
  sourceVersion: string;
  marks: ExerciseMarks;
  /** The program has so little code of its own that `same-source` may well be chance. */
  tooShort?: boolean;
  /** Reads the details of the program that was tried, even if that program awaits review. */
  teacherDetails?: () => TeacherDetails;
  /** Only a program that was graded, or that waits only for the teacher's marks, has an assessment. */
  assessment?: Assessment;
  /** Every program that was tried, whether or not it counts. */
  candidates: CandidateResult[];
}

export interface CandidateResult extends Pick<JudgedProgram, "label" | "score" | "assessment"> {
  teacherDetails(): TeacherDetails;
}

/** Two students whose programs are alike, in one exercise or in several. */
export interface SimilarPair {
  students: [StudentResult, StudentResult];
  /** Only a strong pair raises the flag `similar`. */
  isStrong: boolean;
  /** In the assignment's order. */
  exercises: ({ results: [ExerciseResult, ExerciseResult] } & Likeness)[];
}

/** When a student's work came, against the due time. Both times are on the course site's clock: `2026-03-02 23:59`. */
export interface Lateness {
  sentAt: string;
  /** This student's own due time, after any extension. */
  due: string;
  /** The days begun since the due time; 0 for work that came in time. */
  days: number;
}

export type ExerciseScore = Pick<ExerciseResult, "exercise" | "status" | "reason" | "score">;

/** What `judge test` makes of a whole assignment. */
export interface AssignmentScore {
  exerciseScores: ExerciseScore[];
  strays: string[];
  /** Out of 100, or null while an exercise's program is in doubt. */
  score: number | null;
}

/** An exercise that was left out counts as 0. The score stays null during a review, and if nothing at all was sent. */
export function countedScore({ score, reason }: ExerciseScore): number | null {
  return reason?.code === "not-sent" ? 0 : score;
}

/** Whether a student, or an exercise of theirs, has no grade until the teacher acts. */
export function awaitsTeacher({ status }: { status: Status }): boolean {
  return status === "needs-review" || status === "judge-error";
}

/** The key of whoever wrote a student's programs. A team's members share their marks, and are no copies of each other. */
export function authorOf({ key, team }: Pick<Student, "key" | "team">): string {
  return team?.key ?? key;
}

/** Whether a result is one of a grading's `teams`. */
export function isTeam({ key, team }: StudentResult): boolean {
  return key === team?.key;
}

/** Whether the points of an exercise's marks are in its score. A grade that the teacher gave outranks them. */
export function marksCount({ isGiven }: StudentResult, { assessment, flags }: ExerciseResult): boolean {
  return assessment !== undefined && !isGiven && !flags.includes("overridden");
}
