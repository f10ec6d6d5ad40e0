import { join, resolve } from "node:path";
import type { Runner } from "../launch/runner.ts";
import { currentLocale } from "../message/locale.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import type { AssignmentSettings } from "../problem/assignment-settings.ts";
import type { NamedFile } from "../problem/model.ts";
import { readFiles } from "../problem/read.ts";
import { imagesOf, statementsOf } from "../problem/statement.ts";
import { exportLabels as labels } from "../report/labels/export.ts";
import { isFile, namesIn } from "../system/files.ts";
import type { Export } from "./export.ts";
import { refuseSecrets } from "./secrets.ts";
import { handOut } from "./student.ts";

/** A hand-out for each exercise, in a folder of its name. What they share lies once at the top. */
export async function assignmentHandOut(assignment: Assignment, runner: Runner, out: string): Promise<Export> {
  const { exercises, folder } = assignment;
  const isShared = ({ name, path }: NamedFile): boolean =>
    path.normalize("NFC") === join(folder, name).normalize("NFC");
  const files: Export["files"] = new Map<string, Buffer | string>([
    ...statementsOf(assignment).map(({ file, markdown }): [string, string] => [file, markdown]),
    ...imagesOf(assignment),
    ...readFiles(exercises.flatMap(({ problem }) => problem.handout.filter(isShared))),
    ["assignment.json", `${JSON.stringify(settingsOf(assignment), null, 2)}\n`],
  ]);
  const parts = new Map<Exercise, Export>();
  for (const exercise of exercises) {
    const { name, problem } = exercise;
    const part = await handOut({ ...problem, handout: problem.handout.filter((each) => !isShared(each)) }, runner, out);
    for (const [path, content] of part.files) files.set(`${name}/${path}`, content);
    parts.set(exercise, part);
  }
  for (const { problem } of exercises) refuseSecrets(problem, files);

  const notes = [...parts].flatMap(([{ name }, part]) => part.notes.map((note) => `${name}: ${note}`));
  const used = new Set([
    resolve(out),
    ...exercises.flatMap(({ problem }) => [...problem.secrets, ...problem.files.map(({ path }) => path)]),
  ]);
  const isLeftOut = (name: string): boolean =>
    isFile(join(folder, name)) && !used.has(join(folder, name)) && !files.has(name.normalize("NFC"));
  const missing = namesIn(folder).filter(isLeftOut);
  if (missing.length > 0) notes.push(labels().leftOut(missing, "assignment.json"));
  return {
    files,
    notes,
    changes: [...new Set([...parts.values()].flatMap(({ changes = [] }) => changes))],
    selfTest: (copy, exercise) => (parts.get(exercise) as Export).selfTest(join(copy, exercise.name), exercise),
  };
}

/** Each exercise's problem.json has its settings in full, so there are no defaults here. */
function settingsOf({ title, exercises, due, latePenalty }: Assignment): AssignmentSettings {
  const listed = Object.fromEntries(exercises.map(({ name, points, entry }) => [name, { points, entry }]));
  return { version: 1, title, locale: currentLocale(), exercises: listed, due, latePenalty };
}
