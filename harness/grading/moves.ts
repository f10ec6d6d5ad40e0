import type { GradingFolder } from "./folder.ts";
import { readJson } from "./folder.ts";
import type { StudentResult } from "./result.ts";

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
