import pMap from "p-map";
import { flagCopies } from "./copies.ts";
import type { GradingFolder } from "./folder.ts";
import type { Enrolled } from "./gradebook/enrol.ts";
import { findPrograms } from "./intake/answers.ts";
import type { EntryRules } from "./intake/program.ts";
import { type ExerciseGrader, faultyWork, type Marker, openMarker } from "./marker.ts";
import { type Overrides, rulingsOf } from "./overrides.ts";
import type { StudentResult } from "./result.ts";
import { rowOf, type Terms } from "./total.ts";

export interface Plan extends Terms {
  desks: ExerciseGrader[];
  folder: GradingFolder;
  /** By student key. */
  overrides: Map<string, Overrides>;
  rules: EntryRules;
  /** The keys of the students to judge again, whatever is stored for them. */
  appeals: string[];
  jobs: number;
  onProgress(done: number, judged: number): void;
}

/** `judged` counts the programs that had to be run. */
export async function gradeClass(students: Enrolled[], plan: Plan): Promise<{ rows: StudentResult[]; judged: number }> {
  const { assignment, appeals } = plan;
  let [done, judged] = [0, 0];
  const markers = new Map(plan.desks.map((desk) => [desk.exercise, openMarker(desk, plan.folder, () => judged++)]));

  async function workOf(student: Enrolled, overrides: Overrides): Promise<Pick<StudentResult, "exercises" | "strays">> {
    const { programs, strays } = await findPrograms(student, assignment, plan.rules, rulingsOf(overrides, assignment));
    const exercises: StudentResult["exercises"] = [];
    for (const { exercise, found } of programs) {
      exercises.push(await (markers.get(exercise) as Marker)(found, appeals.includes(student.key)));
    }
    return { exercises, strays };
  }

  async function gradeOne(student: Enrolled): Promise<StudentResult> {
    const overrides = plan.overrides.get(student.key) ?? {};
    const work = await workOf(student, overrides).catch((error: unknown) => ({
      exercises: assignment.exercises.map((exercise) => faultyWork(exercise, error)),
      strays: [],
    }));
    plan.onProgress(++done, judged);
    return rowOf(student, work, overrides, plan);
  }

  // An appeal goes first, so that whoever has the same program gets the new result too.
  const graded = new Map<Enrolled, StudentResult>();
  for (const student of students.filter(({ key }) => appeals.includes(key)))
    graded.set(student, await gradeOne(student));
  const rows = await pMap(students, (each) => graded.get(each) ?? gradeOne(each), { concurrency: plan.jobs + 1 });
  flagCopies(rows);
  return { rows, judged };
}
