// Which of the user's programs `judge test` tries on which exercise.
import { join } from "node:path";
import { findPrograms } from "../grading/intake/answers.ts";
import { openDownload } from "../grading/intake/download.ts";
import type { Unfound } from "../grading/intake/program.ts";
import { sorterOf } from "../grading/intake/sorting.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { openProgram, type Submission } from "../program/submission.ts";
import { UserError } from "../system/errors.ts";
import { isFile, isFolder } from "../system/files.ts";
import { toPosix } from "../system/paths.ts";

/** With neither a program nor a reason for its absence, the exercise's own program is judged. */
export interface Entrant {
  exercise: Exercise;
  submission?: Submission;
  absence?: Unfound;
}

/** A folder or a zip is shared out exactly as `grade` does it. One file is for one exercise. */
export async function entrantsOf(
  assignment: Assignment,
  path: string,
): Promise<{ entrants: Entrant[]; strays: string[] }> {
  const { exercises, folder } = assignment;
  if (isFile(path) && !/\.zip$/i.test(path)) {
    const exercise = sorterOf(exercises, []).ownerOf(toPosix(path).replace(/^(\w:)?\/+/, ""));
    if (exercise)
      return { entrants: [{ exercise, submission: openProgram(path, exercise.problem.languageSettings) }], strays: [] };
    throw new UserError(`${path} is named for none of the exercises: ${exercises.map(({ name }) => name).join(", ")}`);
  }
  // A student may work beside the cases, where the checker is no program of theirs.
  const ours = exercises.flatMap(({ problem }) => problem.secrets.filter((secret) => secret !== problem.folder));
  const { items, close } = await openDownload(path, [folder, ...ours]);
  const { programs, strays } = await findPrograms({ items }, assignment, {}).finally(close);
  const entrants = programs.map(({ exercise, found }): Entrant => {
    if (found.status !== "found") return { exercise, absence: found };
    const { label } = found.submission;
    return { exercise, submission: { ...found.submission, label: isFolder(path) ? join(path, label) : label } };
  });
  return { entrants, strays };
}
