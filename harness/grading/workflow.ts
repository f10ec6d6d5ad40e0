import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { unmetLimits } from "../judge/machine.ts";
import { withRunner } from "../launch/runner.ts";
import type { Assignment } from "../problem/assignment.ts";
import { UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { isWithin } from "../system/paths.ts";
import { gradeClass } from "./class.ts";
import { checkMachine, exposingAt, openDesks } from "./desks.ts";
import { findSuspectAnswers } from "./doubt.ts";
import { checkFolder, claimFolder, type GradingFolder, requireClosed } from "./folder.ts";
import { enrol } from "./gradebook/enrol.ts";
import { openGradebook } from "./gradebook/gradebook.ts";
import { fillIn } from "./gradebook/marks.ts";
import { openDownload } from "./intake/download.ts";
import type { EntryRules } from "./intake/program.ts";
import { type RosterOptions, rosterOf, type Student } from "./intake/roster.ts";
import { keysCalled, readOverrides } from "./overrides.ts";
import type { Grading, StudentResult } from "./result.ts";
import { findCopies } from "./similarity/copies.ts";
import { classNotes, earlierGrading, movesSince, problemNotes, type Summary } from "./summary.ts";

export interface GradingOptions extends EntryRules, RosterOptions {
  out: string;
  maxScore: number;
  gradebook?: string;
  column?: string;
  missing: "zero" | "blank";
  sandbox: boolean;
  diagnosis: boolean;
  seed: number;
  rejudge?: boolean;
  /** Judge this student again. */
  student?: string;
  /** How many generated inputs to try on each program with full marks. */
  probe?: number;
  jobs: number;
}

export interface Audience {
  onProgress(done: number, total: number, judged: number): void;
  /** Gives a student's new comment in the gradebook, from the one that is there. */
  commenter(grading: Grading): (row: StudentResult, held: string) => string;
  /** Writes the reports. It is called while the folder is locked. */
  publish(grading: Grading, folder: GradingFolder, gradebook: Buffer | undefined): void | Promise<void>;
}

/** Everything that can be refused is looked at before the first program runs or the first file is written. */
export async function gradeDownload(
  assignment: Assignment,
  classPath: string,
  options: GradingOptions,
  audience: Audience,
): Promise<{ grading: Grading; summary: Summary }> {
  const { out, maxScore, seed, jobs, gradebook, sandbox, diagnosis } = options;
  checkPaths(classPath, options);
  if (assignment.latePenalty && !assignment.due) throw new UserError("a late penalty needs a due time; give --due");
  requireClosed(out);
  checkFolder(out, assignment);
  const book = gradebook === undefined ? undefined : openGradebook(gradebook, options.column);
  const cases = assignment.exercises.map(({ problem }) => problem.casesFolder);
  const own = [out, assignment.folder, ...cases, ...(gradebook ? [gradebook] : [])];
  const confinement = await checkMachine(assignment, [classPath, ...own], options);

  const download = await openDownload(classPath, own);
  const roster = await rosterOf(download.items, isFile(classPath), options);
  if (roster.students.length === 0) throw new UserError(`${classPath} holds no submission`);
  const students = enrol(book, roster.students);
  const overrides = readOverrides(join(out, "overrides.csv"), students, maxScore, assignment);
  const appeals = options.student === undefined ? [] : [appellant(options.student, students)];

  const folder = claimFolder(out, assignment, options.rejudge ?? false);
  try {
    const onProgress = (done: number, judged: number): void => audience.onProgress(done, students.length, judged);
    onProgress(0, 0);
    const { rows, judged, desks, held, doubts } = await withRunner(jobs, async (runner) => {
      const conditions = { confinement, seed, diagnosis, concurrency: Math.ceil(jobs / students.length) };
      const { desks, held } = await openDesks(assignment, runner, conditions, options.probe);
      const plan = { assignment, desks, folder, overrides, rules: options, appeals, maxScore, jobs, onProgress };
      const graded = await gradeClass(students, plan);
      const doubts = await Promise.all(desks.map((desk) => findSuspectAnswers(desk, graded.rows)));
      return { ...graded, desks, held, doubts };
    });
    const exposing = options.probe ? desks.flatMap((desk) => exposingAt(desk, rows)) : undefined;
    const grading = {
      assignment,
      maxScore,
      seed,
      sandboxed: sandbox,
      enforced: held.enforced,
      exposing,
      students: rows,
      similarPairs: findCopies(rows),
    };
    const earlier = earlierGrading(folder);
    const sheet = book && fillIn(book, students, grading, options.missing, audience.commenter(grading));
    const notes = [
      ...problemNotes(grading, doubts),
      ...unmetLimits(held),
      ...(sheet?.notes ?? []),
      ...classNotes(grading),
    ];
    if (roster.passedOver.length > 0) notes.push({ code: "passed-over", paths: roster.passedOver });
    if (!book && rows.some(({ participant }) => participant)) notes.push({ code: "may-be-teams" });
    if (!book && existsSync(folder.path("gradebook.csv"))) notes.push({ code: "stale-gradebook" });
    if (earlier && earlier.maxScore !== maxScore && rows.some((row) => row.flags.includes("overridden"))) {
      notes.push({ code: "scale-changed", from: earlier.maxScore, to: maxScore });
    }
    requireClosed(out);
    await audience.publish(grading, folder, sheet?.filled);
    folder.prune();
    const layouts = [...new Set(roster.students.map(({ layout }) => layout))];
    const [moves, appeal] = [earlier && movesSince(earlier, rows), rows.find(({ key }) => appeals.includes(key))];
    return { grading, summary: { layouts, judged, moves, unmatched: sheet?.unmatched ?? [], notes, appeal } };
  } finally {
    folder.release();
    download.close();
  }
}

function appellant(who: string, students: Student[]): string {
  const keys = keysCalled(who, students).filter((key) => students.some((each) => each.key === key));
  if (keys.length > 1) throw new UserError(`--student "${who}" could be ${keys.join(" or ")}; use the key`);
  if (!keys[0]) throw new UserError(`--student: nobody is called "${who}"; use the key from grades.csv`);
  return keys[0];
}

function checkPaths(classPath: string, { out, gradebook, column }: GradingOptions): void {
  if (isWithin(resolve(classPath), resolve(out)))
    throw new UserError(`${classPath} lies inside --out; keep them apart`);
  if (column !== undefined && gradebook === undefined) throw new UserError("--column needs --gradebook");
  const overwritten = ["gradebook.csv", "grades.csv"].some((name) => resolve(out, name) === resolve(gradebook ?? ""));
  if (overwritten) throw new UserError(`${gradebook} would be overwritten; keep the downloaded sheet outside --out`);
}
