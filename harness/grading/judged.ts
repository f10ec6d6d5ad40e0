// The outcome of the first step of grading, which is stored: what judging a class's programs found.
import type { CaseResult, Evidence, Result } from "../judge/result.ts";
import type { LimitName } from "../launch/enforcement.ts";
import type { Message } from "../message/message.ts";
import type { Mend } from "../message/problem.ts";
import type { CaseData } from "../problem/model.ts";
import type { Student } from "./intake/roster.ts";
import type { SiteTimes } from "./lateness.ts";
import type { Listing } from "./similarity/listing.ts";
import type { AuthorPair } from "./similarity/pairs.ts";

export type Status = "graded" | "needs-review" | "no-submission" | "judge-error";

/** All that running a student's program finds out. */
export interface Assessment {
  /** The hidden cases carry no evidence here: theirs is in the `TeacherDetails`. */
  result: Result;
  /** A hash of the files that the program uses, without their white space. */
  sourceHash: string;
  /** A hash of those files as they are, which changes whenever a line could have moved. */
  sourceVersion: string;
  /** A small generated input that the program fails. */
  counterexample?: CaseResult;
  /** The program passes most of the cases and fails most generated inputs. */
  hardCoded: boolean;
  /** The looser settings under which the program would pass. Only the teacher is told. */
  mends?: Mend[];
  /** With `--probe`, for a program with full marks: the indices of the generated inputs that it fails. */
  failedProbes?: number[];
}

/** What only the teacher sees of a program. It stays on the disk, and is read for one page at a time. */
export interface TeacherDetails {
  listing: Listing;
  /** The evidence of the first hidden cases that fail. */
  hidden: [name: string, evidence: Evidence][];
}

export const NO_TEACHER_DETAILS: TeacherDetails = { listing: { files: [], cut: false }, hidden: [] };

/** A class whose programs have been judged. Of the teacher's decisions, only the choices of entry have been applied. */
export interface JudgedClass {
  seed: number;
  sandboxed: boolean;
  /** The limits that held while the programs ran. */
  enforced: LimitName[];
  students: JudgedStudent[];
  /** One for each of the assignment's exercises, in their order. */
  exercises: ExerciseAnalysis[];
  copies: Copies;
  readTeacherDetails(program: JudgedProgram): TeacherDetails;
}

export interface JudgedStudent extends Pick<Student, "key" | "name" | "id" | "team"> {
  /** The number under which Moodle takes feedback files. A member of a team has none: the team has. */
  participant?: string;
  /** The student's files that fit no exercise. */
  strays: string[];
  /** The course site marked the upload as late. */
  late: boolean;
  times: SiteTimes;
  /** What the teacher had chosen when the student was judged. */
  entryChoices: EntryChoices;
  /** The index of the student's row among the gradebook's. */
  gradebookIndex?: number;
  /** One for each of the assignment's exercises, in their order. */
  exercises: JudgedExercise[];
}

/** A student's `EntryOverrides` as plain data. `named` has the chosen file of each exercise, in order. */
export interface EntryChoices {
  named: (string | null)[];
  dismissed: boolean;
}

export interface JudgedExercise {
  status: Status;
  /** Why there is no score. */
  reason: Message | null;
  /** Every candidate that was tried, in the order of trying. */
  candidates: JudgedProgram[];
  /** The index of the candidate that counts, or that awaits review. */
  chosen?: number;
}

export interface JudgedProgram {
  /** The path of the entry in the student's upload. */
  label: string;
  languageId: string;
  /** The key of the program's stored result, which has its `TeacherDetails`. */
  resultKey: string;
  /** Out of 100, or null after a judge error. */
  score: number | null;
  /** The program is one of the solutions that come with the problem. */
  isShipped: boolean;
  assessment: Assessment;
}

/** What the programs of the whole class show about one exercise. */
export interface ExerciseAnalysis {
  /** The names of the cases that most students fail, and the reference too. Their answers are probably wrong. */
  suspectCases: string[];
  /** Says which looser setting would let the reference pass, or else much of the class. */
  mendNote?: Message;
  /** With `--probe`, if the exercise has a generator. */
  exposing?: ExposingCase[];
}

/** Who has the same program as somebody else, or a similar one. Students are named by their keys. */
export interface Copies {
  /** One for each of the assignment's exercises, in their order. */
  exercises: ExerciseCopies[];
  /** A team is in a pair, and in a group, under its first member's key. */
  pairs: (Omit<AuthorPair, "authors"> & { students: [string, string] })[];
  groups: string[][];
}

/** These lists have every member of a team. */
export interface ExerciseCopies {
  sameSource: [student: string, others: string[]][];
  /** The students of the strong pairs that have evidence in this exercise. */
  similar: string[];
  tooShort: string[];
}

/** A generated case that would cost these students, named by their keys, their full marks. */
export interface ExposingCase {
  data: CaseData;
  students: string[];
}

export function chosenProgram({ candidates, chosen }: JudgedExercise): JudgedProgram | undefined {
  return chosen === undefined ? undefined : candidates[chosen];
}
