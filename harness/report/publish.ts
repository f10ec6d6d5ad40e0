import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { GradingFolder } from "../grading/folder.ts";
import { newSheet } from "../grading/gradebook/sheet.ts";
import { OVERRIDE_COLUMNS, type OverrideLine, overrideLineFor } from "../grading/overrides.ts";
import type { Grading } from "../grading/result.ts";
import { exerciseFolder } from "../problem/assignment.ts";
import { saveCase } from "../problem/case-data.ts";
import { isFile, namesIn, writeWhole } from "../system/files.ts";
import { gradesCsv } from "./formats/csv.ts";
import { gradingJson } from "./formats/json.ts";
import { feedbackZip } from "./formats/moodle.ts";
import { GENERATOR } from "./shared/page.ts";
import { feedbackPage } from "./student/feedback-page.ts";
import { classPage } from "./teacher/class-page.ts";
import { pairPath, pairsWithPages, studentPath } from "./teacher/links.ts";
import { pairPage } from "./teacher/pair-page.ts";
import { studentPage } from "./teacher/student-page.ts";

/** Each file is replaced whole. results.json goes last, so that the moves are still listed after an interruption. */
export function publish(grading: Grading, folder: GradingFolder, excel: boolean, gradebook: Buffer | undefined): void {
  writePages(folder.path("feedback"), feedbackPages(grading));
  const forMoodle = feedbackZip(grading.students, ({ key }) => readFileSync(folder.path(`feedback/${key}.html`)));
  if (forMoodle) writeWhole(folder.path("feedback.zip"), forMoodle);
  else rmSync(folder.path("feedback.zip"), { force: true });
  if (grading.exposing) proposeCases(grading, folder);
  const overrides = folder.path("overrides.csv");
  if (!existsSync(overrides)) writeWhole(overrides, newSheet([[...OVERRIDE_COLUMNS]], excel));
  writePages(folder.path("review"), reviewPages(grading, overrideLineFor(overrides)));
  if (gradebook) writeWhole(folder.path("gradebook.csv"), gradebook);
  writeWhole(folder.path("grades.csv"), gradesCsv(grading, excel));
  writeWhole(folder.path("index.html"), classPage(grading));
  writeWhole(folder.path("results.json"), `${JSON.stringify({ version: 1, ...gradingJson(grading) }, null, 1)}\n`);
}

function* feedbackPages(grading: Grading): Generator<[name: string, page: string]> {
  for (const row of grading.students) yield [`${row.key}.html`, feedbackPage(grading, row)];
}

function* reviewPages(grading: Grading, overrideLine: OverrideLine): Generator<[name: string, page: string]> {
  for (const student of grading.students) yield [studentPath(student), studentPage(grading, student, overrideLine)];
  for (const pair of pairsWithPages(grading)) yield [pairPath(pair), pairPage(grading, pair)];
}

/** Any other page of ours in the folder is an earlier grading's, and is removed. */
function writePages(folder: string, pages: Iterable<[name: string, page: string]>): void {
  const stale = new Set(namesIn(folder));
  for (const [name, page] of pages) {
    stale.delete(name);
    writeWhole(join(folder, name), page);
  }
  for (const name of stale) {
    const file = join(folder, name);
    if (name.endsWith(".html") && isFile(file) && readFileSync(file).includes(GENERATOR)) rmSync(file);
  }
}

/** The cases of this probing take the place of an earlier one's. */
function proposeCases({ assignment, exposing = [] }: Grading, out: GradingFolder): void {
  for (const exercise of assignment.exercises) {
    const folder = out.path(exerciseFolder(exercise, "new-cases"));
    for (const name of namesIn(folder)) if (/^stress-[\da-f]{8}\.(in|out|args)$/.test(name)) rmSync(join(folder, name));
    for (const each of exposing) if (each.exercise === exercise) saveCase(folder, each.data, exercise.problem);
  }
}
