// The class's failing programs, grouped by what went wrong. The class's page and the terminal both list these groups.
import type { ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import type { Result } from "../../judge/result.ts";
import type { Finding } from "../../message/finding.ts";
import { say } from "../../message/message.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { groupBy } from "../../system/collections.ts";

export interface StudentProgram extends Pick<ExerciseResult, "exercise" | "score" | "flags"> {
  student: StudentResult;
  result: Result;
}

/** Causes of one `kind` may differ in their `text`, which has details such as a variable's name. */
export interface Cause extends StudentProgram {
  kind: string;
  text: string;
  finding?: Finding;
}

export type NonEmpty<Member> = [Member, ...Member[]];

export function gradedPrograms({ students }: Grading): StudentProgram[] {
  return students.flatMap((student) =>
    student.exercises.flatMap(({ exercise, score, flags, assessment }) =>
      assessment ? { student, exercise, score, flags, result: assessment.result } : [],
    ),
  );
}

/** Every finding of the class, or of one exercise, grouped by its kind. */
export function groupFindings(grading: Grading, only?: Exercise): NonEmpty<Cause>[] {
  const programs = gradedPrograms(grading).filter(({ exercise }) => !only || exercise === only);
  const causes = programs.flatMap((program) => program.result.findings.map((finding) => causeIn(program, finding)));
  return largestFirst(causes, ({ kind }) => kind);
}

/** Every program that scored 0, under its likeliest cause. A grade that the teacher gave is no zero of ours. */
export function groupZeros(grading: Grading): NonEmpty<Cause>[] {
  const zeros = gradedPrograms(grading).filter(
    ({ student, score, flags }) => score === 0 && !student.isGiven && !flags.includes("overridden"),
  );
  return groupBy(zeros.map(causeOfZero), ({ kind }) => kind).sort((a, b) => b.length - a.length) as NonEmpty<Cause>[];
}

/** Groups programs by a key. The group with the most students comes first. */
export function largestFirst<T extends StudentProgram>(programs: T[], keyOf: (program: T) => string): NonEmpty<T>[] {
  return groupBy(programs, keyOf)
    .map((members) => ({ members: members as NonEmpty<T>, size: countStudents(members) }))
    .sort((a, b) => b.size - a.size)
    .map(({ members }) => members);
}

export function countStudents(programs: StudentProgram[]): number {
  return new Set(programs.map(({ student }) => student)).size;
}

function causeIn(program: StudentProgram, finding: Finding): Cause {
  const text = say(finding.message);
  // The hints that a problem's author wrote all have the code "quoted", so their words tell them apart.
  return { ...program, finding, text, kind: finding.message.code === "quoted" ? text : finding.message.code };
}

function causeOfZero(program: StudentProgram): Cause {
  const { verdict, findings, message, cases } = program.result;
  // An error that we cannot explain is shorter in the compiler's own words.
  const finding = findings.find((each) => each.message.code !== "compile-error");
  if (finding) return causeIn(program, finding);
  const reason = message ?? cases.find((each) => each.verdict === verdict)?.message;
  const lines = say(reason).split("\n");
  const line = lines.find((each) => /error|undefined|multiple/i.test(each)) ?? lines[0] ?? "";
  const text = line.replace(/^\S+:\d+: /, "").trim();
  return { ...program, text, kind: verdict === "CE" ? text : `${verdict} ${reason?.code}` };
}
