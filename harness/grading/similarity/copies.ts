import { readFileSync } from "node:fs";
import { isPartOf } from "../../language/languages.ts";
import { languagesOf } from "../../language/settings.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { groupBy } from "../../system/collections.ts";
import { decodeText } from "../../text/decode.ts";
import { addFlag, type ExerciseResult, type StudentResult } from "../result.ts";
import { type Listing, listingOf } from "./listing.ts";
import { compareWorks, type ProgramPair } from "./pairs.ts";

/** Two students whose programs are alike, in one exercise or in several. */
export interface SimilarPair {
  rows: [StudentResult, StudentResult];
  /** In the assignment's order. */
  exercises: ({ works: [ExerciseResult, ExerciseResult] } & Omit<ProgramPair, "students">)[];
}

type Answer = { row: StudentResult; work: ExerciseResult };

/** Raises `similar`, and notes which programs are too short to compare. Pairs that recur come first, then the most alike. */
export function findCopies(rows: StudentResult[]): SimilarPair[] {
  const answers = rows.flatMap((row) => row.exercises.map((work) => ({ row, work })));
  const found = groupBy(answers, ({ work }) => work.exercise.name).flatMap(copiesAmong);
  const resemblances = groupBy(found, ({ rows }) => rows.map(({ key }) => key).join()).map((same) => ({
    rows: (same[0] as SimilarPair).rows,
    exercises: same.flatMap(({ exercises }) => exercises),
  }));
  return resemblances.sort((a, b) => b.exercises.length - a.exercises.length || closest(b) - closest(a));
}

/** The answers are to one exercise. A team's members have one upload, so the first of them stands for all. */
function copiesAmong(answers: Answer[]): SimilarPair[] {
  const teams = groupBy(answers, ({ row }) => row.team?.key ?? row.key);
  const byKey = new Map(teams.map((members) => [(members[0] as Answer).row.key, members]));
  const works = [...byKey].flatMap(([key, [first]]) => {
    const teacherDetails = first?.work.teacherDetails;
    return teacherDetails ? { key, listing: () => teacherDetails().listing } : [];
  });
  const { pairs, tooShort } = compareWorks(works, startersOf((answers[0] as Answer).work.exercise));
  for (const key of tooShort) for (const { work } of byKey.get(key) ?? []) work.tooShort = true;
  return pairs.map(({ students, ...likeness }) => {
    const sides = students.map((key) => byKey.get(key) ?? []);
    for (const { row, work } of sides.flat()) addFlag("similar", row, work);
    const [left, right] = sides.map(([first]) => first) as [Answer, Answer];
    return { rows: [left.row, right.row], exercises: [{ works: [left.work, right.work], ...likeness }] };
  });
}

function startersOf({ problem }: Exercise): Listing[] {
  return problem.handout.flatMap(({ name, path }) =>
    languagesOf(problem.languageSettings ?? {})
      .filter((language) => isPartOf(language, name))
      .map(({ id }) => listingOf(new Map([[name, decodeText(readFileSync(path))]]), id)),
  );
}

function closest({ exercises }: SimilarPair): number {
  return Math.max(...exercises.map(({ similarity }) => similarity));
}
