// A grading that is open for review. The files in its folder are the truth: a change is written there first, and the
// grading follows the files, whoever changes them. Students' programs never run in this process.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { entryChoices } from "../grading/fingerprint.ts";
import { lockFolder, readFolder, requireSheetsClosed } from "../grading/folder.ts";
import { fillIn } from "../grading/gradebook/fill.ts";
import type { Gradebook } from "../grading/gradebook/gradebook.ts";
import { CLASS_FILE, loadClass } from "../grading/judge-class.ts";
import type { EntryChoices, JudgedClass, JudgedStudent } from "../grading/judged.ts";
import { MARKS_FILE, type Marks, readMarks } from "../grading/marks-file.ts";
import { entryOverridesOf, overridesIn } from "../grading/overrides.ts";
import { type DecidedCell, decidedCells, type OverridesContext } from "../grading/overrides-cells.ts";
import { OVERRIDES_FILE, readOverridesSheet } from "../grading/overrides-sheet.ts";
import type { Grading, StudentResult } from "../grading/result.ts";
import { applyDecisions } from "../grading/total.ts";
import type { Assignment } from "../problem/assignment.ts";
import { worksheetComment } from "../report/formats/moodle.ts";
import { markingLabels as labels } from "../report/labels/marking.ts";
import { publishGrades, publishReports } from "../report/publish.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { statOf } from "../system/files.ts";

/** The assignment and the options of the folder's last `judge grade`. */
export interface Setup {
  assignment: Assignment;
  maxScore: number;
  excel: boolean;
  gradebook?: Gradebook;
  /** What a student who sent nothing gets in the gradebook. */
  missing: "zero" | "blank";
}

export interface SessionOptions {
  out: string;
  readSetup(): Promise<Setup>;
  /** Runs `judge regrade`, and rejects if that is refused. */
  regrade(): Promise<void>;
}

/** All that a page is drawn from. */
export interface ReviewState {
  out: string;
  grading: Grading;
  marks: Marks;
  cells: DecidedCell[];
  context: OverridesContext;
  /** Why the grades, or their files, do not follow the teacher's overrides and marks just now. */
  trouble?: string;
}

export interface Session {
  /** Brings the grades, the gradebook and the feedback up to date with the folder. */
  refresh(): Promise<ReviewState>;
  /** Also does at once what would wait until the teacher is idle: a regrade, and the teacher's own reports. */
  flush(): Promise<void>;
}

/** How often the folder is looked at, for a change that somebody else made. */
const POLL_MS = 500;
/** A large class's reports take a moment to write, so they wait until the teacher has changed nothing for this long. */
const IDLE_MS = 2000;

export async function openSession({ out, readSetup, regrade }: SessionOptions): Promise<Session> {
  const folder = readFolder(out);
  /** A text that changes when one of these files does. */
  const stampOf = (...names: string[]): string =>
    names
      .map((name) => statOf(join(out, name)))
      .map((stats) => [stats?.ino, stats?.size, stats?.mtimeMs])
      .join();
  /** The stamps of the files as they were last read, and of both when a regrade was last started. */
  const stamps = { class: "", decisions: "", regraded: "" };
  /** The keys of the students whose pages are still to be written. */
  const unwritten = { feedback: new Set<string>(), reports: new Set<string>() };
  let loaded: Setup & { judged: JudgedClass };
  let state: ReviewState;
  let changedAt = 0;
  /** Choosing a file needs a regrade. That can wait until the teacher is idle, if the file's score is known already. */
  let regradeDue: "now" | "when idle" | undefined;
  let regrading: Promise<void> | undefined;
  let regradeFailure: string | undefined;

  async function reloadClass(): Promise<void> {
    const stamp = stampOf(CLASS_FILE);
    // While a `judge grade` runs there is no stored class, and the last one goes on serving.
    const judged = stamp === stamps.class ? undefined : loadClass(folder)?.judged;
    if (!judged) return;
    loaded = { ...(await readSetup()), judged };
    // The decisions must be applied to the new class.
    Object.assign(stamps, { class: stamp, decisions: "" });
  }

  function reloadDecisions(): void {
    const stamp = stampOf(OVERRIDES_FILE, MARKS_FILE);
    if (stamp === stamps.decisions) return;
    const { assignment, maxScore, judged } = loaded;
    // An extension is read against the student's own times, which overrides.ts takes from the gradebook's row.
    const students = judged.students.map((student) => ({ ...student, row: { times: student.times } }));
    const context = { assignment, maxScore, students };
    const sheet = readOverridesSheet(join(out, OVERRIDES_FILE));
    const { overrides } = overridesIn(sheet, context);
    const marks = readMarks(join(out, MARKS_FILE));

    const entries = entryOverridesOf(overrides, assignment);
    regradeDue = undefined;
    const current = judged.students.map((student) => {
      const choices = entryChoices(assignment, entries.get(student.key));
      if (isDeepStrictEqual(choices, student.entryChoices)) return student;
      const known = withChosenFiles(student, choices);
      regradeDue = known ? (regradeDue ?? "when idle") : "now";
      return known ?? student;
    });
    const grading = applyDecisions({ ...judged, students: current }, { assignment, maxScore, overrides, marks });

    const before = new Map(state?.grading.students.map((student) => [student.key, signatureOf(student)]));
    for (const student of grading.students) {
      if (!state || before.get(student.key) === signatureOf(student)) continue;
      unwritten.feedback.add(student.key);
      unwritten.reports.add(student.key);
    }
    state = { out, grading, marks, cells: decidedCells(sheet, context), context };
    stamps.decisions = stamp;
    changedAt = performance.now();
  }

  /** Throws while a `judge grade` has the folder, or Excel has a sheet open. The next poll then tries again. */
  function publish(withReports: boolean): void {
    const isDue = unwritten.feedback.size > 0 || (withReports && unwritten.reports.size > 0);
    if (!isDue) return;
    const { grading } = state;
    const { excel, gradebook, judged, missing } = loaded;
    const unlock = lockFolder(out);
    try {
      if (stampOf(CLASS_FILE) !== stamps.class)
        throw new UserError("the class must be judged again; run judge regrade");
      requireSheetsClosed(out);
      const comment = (student: StudentResult, old: string): string => worksheetComment(grading, student, old);
      const filled = gradebook && fillIn(gradebook, judged.students, grading, missing, comment).filled;
      publishGrades(grading, folder, excel, filled, unwritten.feedback);
      unwritten.feedback.clear();
      if (!withReports) return;
      publishReports(grading, folder, unwritten.reports);
      unwritten.reports.clear();
    } finally {
      unlock();
    }
  }

  /** A regrade that has failed is not started again until one of the files changes. */
  function startRegrade(): void {
    if (regrading || stamps.regraded === stamps.class + stamps.decisions) return;
    stamps.regraded = stamps.class + stamps.decisions;
    regradeFailure = undefined;
    regrading = regrade()
      .catch((error) => {
        regradeFailure = messageOf(error);
      })
      .finally(() => {
        regrading = undefined;
      });
  }

  async function update(isIdle: boolean): Promise<ReviewState> {
    try {
      await reloadClass();
      reloadDecisions();
      if (regradeDue === "now" || (regradeDue && isIdle)) startRegrade();
      if (regrading && regradeDue === "now") return await regrading.then(() => update(isIdle));
      if (regrading) return { ...state, trouble: labels().regrading };
      publish(isIdle);
      return { ...state, trouble: regradeDue && regradeFailure };
    } catch (error) {
      return { ...state, trouble: messageOf(error) };
    }
  }

  await reloadClass();
  if (!stamps.class) throw new UserError(`${out} holds no finished grading`);
  reloadDecisions();
  setInterval(() => update(performance.now() - changedAt > IDLE_MS), POLL_MS).unref();
  return {
    refresh: () => update(false),
    async flush() {
      await update(true);
      await regrading;
      await update(true);
    },
  };
}

/** The student under new choices of entry. Gives nothing unless every newly chosen file has been tried as a candidate. */
function withChosenFiles(student: JudgedStudent, { named, dismissed }: EntryChoices): JudgedStudent | undefined {
  if (dismissed !== student.entryChoices.dismissed) return undefined;
  const exercises = [...student.exercises];
  for (const [index, exercise] of exercises.entries()) {
    if (named[index] === student.entryChoices.named[index]) continue;
    const chosen = exercise.candidates.findIndex(({ label, score }) => label === named[index] && score !== null);
    if (chosen < 0 || exercise.status !== "needs-review") return undefined;
    exercises[index] = { ...exercise, status: "graded", reason: null, chosen };
  }
  return { ...student, exercises };
}

/** A text that changes with any override or mark that shows on the student's pages. */
function signatureOf({ overrides, exercises }: StudentResult): string {
  const { exercises: byExercise = [], ...own } = overrides;
  return JSON.stringify([own, [...byExercise], exercises.map(({ marks, status }) => [marks, status])]);
}
