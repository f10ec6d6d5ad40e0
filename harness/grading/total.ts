// The second step of grading: from the judged class and the teacher's decisions to the grades.
// This step reads no file, runs nothing and changes none of its arguments, so it can be repeated after every decision.
import { scaled, twoDecimals } from "../judge/score.ts";
import type { Message } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { groupBy, sum } from "../system/collections.ts";
import type { Team } from "./intake/upload.ts";
import {
  type Copies,
  chosenProgram,
  type ExerciseCopies,
  type JudgedClass,
  type JudgedExercise,
  type JudgedProgram,
  type JudgedStudent,
  type Status,
} from "./judged.ts";
import { lateCostOf, NOT_LATE } from "./lateness.ts";
import { indexMarks, markScale, reasonToWait, scoresWith } from "./marks.ts";
import type { Marks } from "./marks-file.ts";
import type { Overrides } from "./overrides.ts";
import {
  authorOf,
  awaitsTeacher,
  type ExerciseResult,
  type Grading,
  type StudentFlag,
  type StudentResult,
} from "./result.ts";

export interface Decisions {
  /** The assignment has the exercises' points, the due time and the late penalty. */
  assignment: Assignment;
  maxScore: number;
  /** By the key of a student or a team. */
  overrides: Map<string, Overrides>;
  marks: Marks;
}

/** A student has the first of these statuses that any exercise has. */
const STATUSES: Status[] = ["judge-error", "needs-review", "graded", "no-submission"];

/** These flags come after all others, in this order. */
const COPY_FLAGS: StudentFlag[] = ["same-source", "similar"];

export function applyDecisions(judged: JudgedClass, decisions: Decisions): Grading {
  const { assignment, maxScore } = decisions;
  const totallers = assignment.exercises.map((exercise, index) => exerciseTotaller(judged, exercise, index, decisions));
  function resultOf(student: JudgedStudent): StudentResult {
    const overrides = decisions.overrides.get(student.key) ?? {};
    const exerciseResults = totallers.map((exerciseResultOf) => exerciseResultOf(student, overrides));
    return studentResultOf(student, exerciseResults, overrides, decisions);
  }
  const students = judged.students.map(resultOf);
  const members = judged.students.filter(({ team }) => team?.moodleGroup);
  const teams = groupBy(members, ({ team }) => team?.key ?? "").map((each) => resultOf(teamOf(each, decisions)));
  const isProbed = judged.exercises.some(({ exposing }) => exposing);
  const exposing = assignment.exercises.flatMap((exercise, index) =>
    (judged.exercises[index]?.exposing ?? []).map((each) => ({ ...each, exercise })),
  );
  return {
    assignment,
    maxScore,
    seed: judged.seed,
    sandboxed: judged.sandboxed,
    enforced: judged.enforced,
    students,
    teams,
    ...similarStudents(judged.copies, students),
    exposing: isProbed ? exposing : undefined,
  };
}

/** A team as one student, with nothing that holds for only some members: their own entries, or their own due times. */
function teamOf(members: JudgedStudent[], { assignment, overrides }: Decisions): JudgedStudent {
  const first = members[0] as JudgedStudent;
  const { key, name, moodleGroup } = first.team as Team;
  const entriesOf = (owner: string): string => {
    const { entry, exercises } = overrides.get(owner) ?? {};
    return JSON.stringify([entry, assignment.exercises.map((exercise) => exercises?.get(exercise.name)?.entry)]);
  };
  const typical = members.find((member) => entriesOf(member.key) === entriesOf(key)) ?? first;
  const shareTimes = members.every(({ times }) => JSON.stringify(times) === JSON.stringify(first.times));
  return { ...typical, key, name, id: null, participant: moodleGroup, times: shareTimes ? first.times : {} };
}

/** The weighted total out of 100, which only full marks in every exercise reach. An exercise with no score counts as 0. */
export function totalOf(scored: Pick<ExerciseResult, "exercise" | "score">[]): number {
  const points = sum(scored.map(({ exercise }) => exercise.points));
  const earned = sum(scored.map(({ exercise, score }) => exercise.points * (score ?? 0)));
  const isPerfect = scored.every(({ exercise, score }) => score === 100 || exercise.points === 0);
  return isPerfect ? 100 : Math.min(twoDecimals(earned / points), 99.99);
}

/** Returns the function that gives any student's result in the exercise at `index`. */
function exerciseTotaller(
  judged: JudgedClass,
  exercise: Exercise,
  index: number,
  { assignment, maxScore, marks: allMarks }: Decisions,
): (student: JudgedStudent, overrides: Overrides) => ExerciseResult {
  const copies = judged.copies.exercises[index] as ExerciseCopies;
  const sameSource = new Map(copies.sameSource);
  const similar = new Set(copies.similar);
  const tooShort = new Set(copies.tooShort);

  const marksOn = indexMarks(allMarks, exercise, markScale(assignment, exercise, maxScore));

  return (student, overrides) => {
    const { key, exercises } = student;
    const judgedExercise = exercises[index] as JudgedExercise;
    const { status, reason } = judgedExercise;
    const program = chosenProgram(judgedExercise);
    const graded = status === "graded" ? program : undefined;
    const { grade: given, note = null } = overrides.exercises?.get(exercise.name) ?? {};

    const flags = graded ? flagsOfRuns(graded) : [];
    if (program?.isShipped) flags.push("shipped-solution");
    if (given !== undefined) flags.push("overridden");
    if (sameSource.has(key)) flags.push("same-source");
    if (similar.has(key)) flags.push("similar");

    const sourceVersion = program?.assessment.sourceVersion ?? "";
    const marks = marksOn(authorOf(student), sourceVersion, status !== "no-submission");
    const result: ExerciseResult = {
      exercise,
      status,
      reason,
      score: graded ? scoresWith(marks, graded.score ?? 0)[1] : null,
      flags,
      sameAs: sameSource.get(key) ?? [],
      note,
      sourceHash: program?.assessment.sourceHash ?? null,
      sourceVersion,
      marks,
      tooShort: tooShort.has(key),
      teacherDetails: program && (() => judged.readTeacherDetails(program)),
      assessment: graded?.assessment,
      candidates: judgedExercise.candidates.map((each) => ({
        ...each,
        teacherDetails: () => judged.readTeacherDetails(each),
      })),
    };
    if (given !== undefined) {
      return { ...result, status: "graded", reason: null, score: twoDecimals((100 * given) / (exercise.points || 1)) };
    }
    const waitsFor = graded && reasonToWait(marks);
    return waitsFor ? { ...result, status: "needs-review", reason: waitsFor, score: null } : result;
  };
}

function flagsOfRuns({ assessment }: JudgedProgram): StudentFlag[] {
  const flags: StudentFlag[] = [];
  if (assessment.result.unstable) flags.push("unstable");
  if (assessment.failedProbes?.length) flags.push("fails-generated");
  if (assessment.hardCoded) flags.push("hard-coded");
  return flags;
}

/** Applies the exercises' weights, then the late penalty, then the adjustment. A grade that the teacher gives is final. */
function studentResultOf(
  student: JudgedStudent,
  exercises: ExerciseResult[],
  overrides: Overrides,
  { assignment, maxScore }: Decisions,
): StudentResult {
  const { key, name, id, team, participant, strays } = student;
  const { grade: given, adjust: adjustment = 0, note = null } = overrides;
  const worst = STATUSES.find((status) => exercises.some((each) => each.status === status)) as Status;
  const hasSent = student.exercises.some((each) => each.status !== "no-submission");
  const { lateness, penalty, doubt } = hasSent ? lateCostOf(student.times, assignment, overrides.extension) : NOT_LATE;
  const hasTotal = worst === "graded" || (worst === "no-submission" && adjustment !== 0);
  const status = hasTotal ? (doubt ? "needs-review" : "graded") : worst;
  const earned = status === "graded" ? totalOf(exercises) : null;
  const isLate = lateness ? lateness.days > 0 : student.late;
  const flags = studentFlags(exercises, isLate, given !== undefined || adjustment !== 0);
  const common = { key, name, id, team, participant, exercises, strays, earned, lateness, flags, note, overrides };

  if (given !== undefined) {
    const score = twoDecimals((100 * given) / maxScore);
    const grade = twoDecimals(given);
    return { ...common, status: "graded", reason: null, penalty: 0, adjustment: 0, score, grade, isGiven: true };
  }
  const score = earned === null ? null : clampScore(earned * (1 - penalty / 100) + (100 * adjustment) / maxScore);
  const grade = score === null ? null : scaled(score, maxScore);
  const reason = hasTotal ? (doubt ?? null) : reasonForNoGrade(exercises);
  return { ...common, status, reason, penalty, adjustment, score, grade, isGiven: false };
}

function studentFlags(exercises: ExerciseResult[], isLate: boolean, isOverridden: boolean): StudentFlag[] {
  const flags = new Set<StudentFlag>(isLate ? ["late"] : []);
  for (const flag of exercises.flatMap((each) => each.flags)) flags.add(flag);
  if (isOverridden) flags.add("overridden");
  return [...flags].sort((a, b) => COPY_FLAGS.indexOf(a) - COPY_FLAGS.indexOf(b));
}

/** Names the exercises that hold a student up, unless all of them do so for one reason. */
function reasonForNoGrade(exercises: ExerciseResult[]): Message | null {
  const waiting = exercises.filter(awaitsTeacher);
  const byReason = groupBy(waiting, ({ reason }) => JSON.stringify(reason));
  if (byReason.length === 0 || byReason[0]?.length === exercises.length) return exercises[0]?.reason ?? null;
  const causes = byReason.map((alike) => ({
    names: alike.map(({ exercise }) => exercise.name),
    reason: alike[0]?.reason ?? undefined,
  }));
  return { code: "in-exercises", causes };
}

function clampScore(score: number): number {
  return Math.max(0, Math.min(100, twoDecimals(score)));
}

/** Puts the students' results in the place of their keys. */
function similarStudents(
  { pairs, groups }: Copies,
  all: StudentResult[],
): Pick<Grading, "similarPairs" | "similarGroups"> {
  const byKey = new Map(all.map((student) => [student.key, student]));
  const resultsOf = (keys: string[]): StudentResult[] => keys.map((key) => byKey.get(key) as StudentResult);
  const similarPairs = pairs.map((pair) => {
    const students = resultsOf(pair.students) as [StudentResult, StudentResult];
    const exercises = pair.exercises.map(({ index, ...likeness }) => ({
      results: students.map((student) => student.exercises[index]) as [ExerciseResult, ExerciseResult],
      ...likeness,
    }));
    return { students, isStrong: pair.isStrong, exercises };
  });
  return { similarPairs, similarGroups: groups.map(resultsOf) };
}
