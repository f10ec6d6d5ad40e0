import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { GradingFolder } from "../grading/folder.ts";
import { newSheet, sheetBytes } from "../grading/gradebook/sheet.ts";
import {
  OVERRIDE_COLUMNS,
  type OverrideLine,
  overrideLineFor,
  readOverridesSheet,
} from "../grading/overrides-sheet.ts";
import { type Grading, isTeam } from "../grading/result.ts";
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

/**
 * The third step of grading. Each file is replaced whole. results.json goes last, so that the scores which moved are
 * still listed after an interruption.
 */
export function publish(grading: Grading, folder: GradingFolder, excel: boolean, gradebook: Buffer | undefined): void {
  writePages(folder.path("feedback"), feedbackPages(grading));
  const forMoodle = feedbackZip([...grading.students, ...grading.teams], (each) =>
    isTeam(each) ? Buffer.from(feedbackPage(grading, each)) : readFileSync(folder.path(`feedback/${each.key}.html`)),
  );
  if (forMoodle) writeWhole(folder.path("feedback.zip"), forMoodle);
  else rmSync(folder.path("feedback.zip"), { force: true });
  if (grading.exposing) saveExposingCases(grading, folder);
  const overrides = folder.path("overrides.csv");
  if (!existsSync(overrides)) writeWhole(overrides, sheetBytes(newSheet([[...OVERRIDE_COLUMNS]], excel)));
  writePages(folder.path("review"), reviewPages(grading, overrideLineFor(readOverridesSheet(overrides))));
  if (gradebook) writeWhole(folder.path("gradebook.csv"), gradebook);
  writeWhole(folder.path("grades.csv"), gradesCsv(grading, excel));
  writeWhole(folder.path("index.html"), classPage(grading));
  writeWhole(folder.path("results.json"), `${JSON.stringify({ version: 1, ...gradingJson(grading) }, null, 1)}\n`);
  for (const name of [".", ".judge", "feedback", "review"]) removeDrafts(folder.path(name));
}

/** Removes the drafts that `writeWhole` leaves behind when it is killed in the middle of a write. */
function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder)) if (/^\..*\.\d+\.part$/.test(name)) rmSync(join(folder, name));
}

function* feedbackPages(grading: Grading): Generator<[name: string, page: string]> {
  for (const student of grading.students) yield [`${student.key}.html`, feedbackPage(grading, student)];
}

function* reviewPages(grading: Grading, overrideLine: OverrideLine): Generator<[name: string, page: string]> {
  for (const student of grading.students) yield [studentPath(student), studentPage(grading, student, overrideLine)];
  for (const pair of pairsWithPages(grading)) yield [pairPath(pair), pairPage(grading, pair)];
}

/** Writes the pages, and removes those that an earlier grading wrote and this one does not. The teacher's files stay. */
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

/** Saves the cases that `--probe` found, in place of those that an earlier grading saved. */
function saveExposingCases({ assignment, exposing = [] }: Grading, out: GradingFolder): void {
  for (const exercise of assignment.exercises) {
    const folder = out.path(exerciseFolder(exercise, "new-cases"));
    for (const name of namesIn(folder)) if (/^stress-[\da-f]{8}\.(in|out|args)$/.test(name)) rmSync(join(folder, name));
    for (const each of exposing) if (each.exercise === exercise) saveCase(folder, each.data, exercise.problem);
  }
}
