import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { readChecked, type StoredFolder, writeChecked } from "../grading/folder.ts";
import { newSheet, sheetBytes } from "../grading/gradebook/sheet.ts";
import { OVERRIDE_COLUMNS, OVERRIDES_FILE, overrideLineFor, readOverridesSheet } from "../grading/overrides-sheet.ts";
import { type Grading, isTeam } from "../grading/result.ts";
import { currentLocale } from "../message/locale.ts";
import { exerciseFolder } from "../problem/assignment.ts";
import { saveCase } from "../problem/case-data.ts";
import { hashOf } from "../system/cache.ts";
import { isFile, namesIn, statOf, writeWhole } from "../system/files.ts";
import { gradesCsv } from "./formats/csv.ts";
import { gradingJson } from "./formats/json.ts";
import { feedbackZip } from "./formats/moodle.ts";
import { GENERATOR } from "./parts/page.ts";
import { feedbackPage } from "./student/feedback-page.ts";
import { classPage } from "./teacher/class-page.ts";
import { rowsToPaste } from "./teacher/controls.ts";
import { pairPath, pairsWithPages, studentPath } from "./teacher/links.ts";
import { pairPage } from "./teacher/pair-page.ts";
import { studentPage } from "./teacher/student-page.ts";

type Page = [name: string, draw: () => string];

const PAGES_FILE = ".judge/pages.json";

/**
 * The third step of grading. Each file is replaced whole. results.json goes last, so that the scores which moved are
 * still listed after an interruption.
 */
export function publish(
  grading: Grading,
  fingerprint: string,
  folder: StoredFolder,
  excel: boolean,
  gradebook: Buffer | undefined,
): void {
  const overrides = folder.path(OVERRIDES_FILE);
  if (!existsSync(overrides)) writeWhole(overrides, sheetBytes(newSheet([[...OVERRIDE_COLUMNS]], excel)));
  if (grading.exposing) saveExposingCases(grading, folder);
  const isUnchanged = readChecked(folder.path(PAGES_FILE)) === pagesFingerprint(fingerprint, folder);
  const only = isUnchanged ? new Set<string>() : undefined;
  publishGrades(grading, folder, excel, gradebook, only);
  publishReports(grading, folder, only);
  for (const name of [".", ".judge", "feedback", "review"]) removeDrafts(folder.path(name));
  writeChecked(folder.path(PAGES_FILE), pagesFingerprint(fingerprint, folder));
}

/** Covers what the students' pages are drawn from, and changes too when anybody else writes or removes one of them. */
function pagesFingerprint(gradingFingerprint: string, folder: StoredFolder): string {
  const paths = ["feedback", "review"].flatMap((name) => namesIn(folder.path(name)).map((page) => join(name, page)));
  const stamps = [OVERRIDES_FILE, ...paths].map((path) => {
    const stats = statOf(folder.path(path));
    return `${path} ${stats?.size} ${stats?.mtimeMs}`;
  });
  return hashOf(gradingFingerprint, currentLocale(), ...stamps);
}

/** Writes what the teacher uploads or hands out. With `only`, the other students' pages are known to be unchanged. */
export function publishGrades(
  grading: Grading,
  folder: StoredFolder,
  excel: boolean,
  gradebook: Buffer | undefined,
  only?: Set<string>,
): void {
  const pages = grading.students.map((student): Page => [`${student.key}.html`, () => feedbackPage(grading, student)]);
  writePages(folder.path("feedback"), pages, only);
  const forMoodle = feedbackZip([...grading.students, ...grading.teams], (each) =>
    isTeam(each) ? Buffer.from(feedbackPage(grading, each)) : readFileSync(folder.path(`feedback/${each.key}.html`)),
  );
  if (forMoodle) writeWhole(folder.path("feedback.zip"), forMoodle);
  else rmSync(folder.path("feedback.zip"), { force: true });
  if (gradebook) writeWhole(folder.path("gradebook.csv"), gradebook);
  writeWhole(folder.path("grades.csv"), gradesCsv(grading, excel));
}

/** Writes what only the teacher reads. */
export function publishReports(grading: Grading, folder: StoredFolder, only?: Set<string>): void {
  const controls = rowsToPaste(overrideLineFor(readOverridesSheet(folder.path(OVERRIDES_FILE))));
  const pages = [
    ...grading.students.map((student): Page => [studentPath(student), () => studentPage(grading, student, controls)]),
    ...pairsWithPages(grading).map((pair): Page => [pairPath(pair), () => pairPage(grading, pair)]),
  ];
  writePages(folder.path("review"), pages, only);
  writeWhole(folder.path("index.html"), classPage(grading, controls));
  writeWhole(folder.path("results.json"), `${JSON.stringify({ version: 1, ...gradingJson(grading) }, null, 1)}\n`);
}

/** Removes the drafts that `writeWhole` leaves behind when it is killed in the middle of a write. */
function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder)) if (/^\..*\.\d+\.part$/.test(name)) rmSync(join(folder, name));
}

/** Writes the pages, and removes those that an earlier grading wrote and this one does not. The teacher's files stay. */
function writePages(folder: string, pages: Page[], onlyKeys: Set<string> | undefined): void {
  const stale = new Set(namesIn(folder));
  for (const [name, draw] of pages) {
    const exists = stale.delete(name);
    if (!exists || !onlyKeys || onlyKeys.has(basename(name, ".html"))) writeWhole(join(folder, name), draw());
  }
  for (const name of stale) {
    const file = join(folder, name);
    if (name.endsWith(".html") && isFile(file) && readFileSync(file).includes(GENERATOR)) rmSync(file);
  }
}

/** Saves the cases that `--probe` found, in place of those that an earlier grading saved. */
function saveExposingCases({ assignment, exposing = [] }: Grading, out: StoredFolder): void {
  for (const exercise of assignment.exercises) {
    const folder = out.path(exerciseFolder(exercise, "new-cases"));
    for (const name of namesIn(folder)) if (/^stress-[\da-f]{8}\.(in|out|args)$/.test(name)) rmSync(join(folder, name));
    for (const each of exposing) if (each.exercise === exercise) saveCase(folder, each.data, exercise.problem);
  }
}
