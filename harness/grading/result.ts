import type { CaseResult, Evidence, Result } from "../judge/result.ts";
import type { LimitName } from "../launch/enforcement.ts";
import type { Message } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import type { Student } from "./intake/roster.ts";
import type { Exposing } from "./probe.ts";
import type { SimilarPair } from "./similarity/copies.ts";
import type { Listing } from "./similarity/listing.ts";

export type Status = "graded" | "needs-review" | "no-submission" | "judge-error";
export type StudentFlag =
  | "late"
  | "same-source"
  | "similar"
  | "shipped-solution"
  | "hard-coded"
  | "unstable"
  | "fails-generated"
  | "overridden";

/** All that running a student's program finds out. */
export interface Assessment {
  /** Its hidden cases carry no evidence. */
  result: Result;
  /** Of the files that the program uses. */
  sourceHash: string;
  /** A small generated input that the program fails. */
  counterexample?: CaseResult;
  /** It passes most fixtures and fails most generated inputs. */
  hardCoded: boolean;
  /** With `--probe`, for a program with full marks: the probes that it fails, by their indices. */
  failedProbes?: number[];
  teacherDetails(): TeacherDetails;
}

/** What only the teacher sees of a program. It stays on the disk, and is read for one page at a time. */
export interface TeacherDetails {
  listing: Listing;
  /** Of the first hidden cases that fail, with their names. */
  hidden: [name: string, evidence: Evidence][];
}

export const NO_TEACHER_DETAILS: TeacherDetails = { listing: { files: [], cut: false }, hidden: [] };

/** What became of one student's answer to one exercise. */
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
  /** From this exercise's row of overrides.csv. */
  note: string | null;
  /** Of the source without its white space. */
  sourceHash: string | null;
  /** The program has so little code of its own that being like another means nothing. */
  tooShort?: boolean;
  /** Of the program that was tried, even if it awaits review. */
  teacherDetails?: Assessment["teacherDetails"];
  assessment?: Assessment;
}

/** As much of it as `judge test` knows too. */
export type ExerciseScore = Pick<ExerciseResult, "exercise" | "status" | "reason" | "score">;

/** What `judge test` makes of a whole assignment. */
export interface AssignmentScore {
  standings: ExerciseScore[];
  strays: string[];
  /** Out of 100. Null while an exercise's program is in doubt. */
  score: number | null;
}

/** When a student's work came, against the due time. Both times are on the course site's clock: `2026-03-02 23:59`. */
export interface Lateness {
  sentAt: string;
  /** This student's own, after any extension. */
  due: string;
  /** The days begun since then; 0 for work that came in time. */
  days: number;
}

/** One student's outcome. */
export interface StudentResult extends Pick<Student, "key" | "name" | "id" | "team"> {
  /** The number by which Moodle knows the student in this assignment. */
  participant?: string;
  /** While any exercise awaits review or has a judge error, so does the student, and there is no total. */
  status: Status;
  /** Why there is no grade. */
  reason: Message | null;
  /** One for each of the assignment's exercises, in their order. */
  exercises: ExerciseResult[];
  /** The programs that are judged as no exercise, and the other files that fit none. */
  strays: string[];
  /** The weighted total of the exercises, out of 100, before the penalty and the adjustment. */
  earned: number | null;
  /** Null where the due time or the student's own time is not known. */
  lateness: Lateness | null;
  /** The percentage of `earned` that lateness takes. */
  penalty: number;
  /** What overrides.csv adds to the grade, or takes from it. */
  adjustment: number;
  /** Out of 100, after all of that. */
  score: number | null;
  /** Out of the class's maximum. */
  grade: number | null;
  /** The teacher gave that grade, in place of all the above. */
  isGiven: boolean;
  /** The student's own flags, and those of every exercise. */
  flags: StudentFlag[];
  /** From overrides.csv. */
  note: string | null;
}

export interface Grading {
  assignment: Assignment;
  maxScore: number;
  seed: number;
  sandboxed: boolean;
  /** The limits that held while the programs ran. */
  enforced: LimitName[];
  students: StudentResult[];
  similarPairs: SimilarPair[];
  /** With `--probe`: generated cases that would catch every program flagged `fails-generated`. */
  exposing?: (Exposing & { exercise: Exercise })[];
}

/** Null while there is no score yet, and for a student who sent nothing at all. */
export function countedScore({ score, reason }: ExerciseScore): number | null {
  return reason?.code === "not-sent" ? 0 : score;
}

/** Flags one exercise, and so the student. */
export function addFlag(flag: StudentFlag, row: StudentResult, work: ExerciseResult): void {
  for (const { flags } of [row, work]) if (!flags.includes(flag)) flags.push(flag);
}
