// A grading that is open for review. The files in its folder are the truth: a change is written there first, and the
// grading follows the files, whoever changes them. Students' programs never run in this process.
import { join } from "node:path";
import { describeEntries } from "../grading/fingerprint.ts";
import { lockFolder, readFolder, requireSheetsClosed } from "../grading/folder.ts";
import { fillIn } from "../grading/gradebook/fill.ts";
import type { Gradebook } from "../grading/gradebook/gradebook.ts";
import { CLASS_FILE, loadClass } from "../grading/judge-class.ts";
import { MARKS_FILE, type Marks, readMarks } from "../grading/marks-file.ts";
import {
  type DecidedCell,
  decidedCells,
  entryOverridesOf,
  type OverridesContext,
  overridesIn,
} from "../grading/overrides.ts";
import { OVERRIDES_FILE, readOverridesSheet } from "../grading/overrides-sheet.ts";
import type { Grading, JudgedClass, JudgedStudent, StudentResult } from "../grading/result.ts";
import { applyDecisions } from "../grading/total.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { worksheetComment } from "../report/formats/moodle.ts";
import { publishGrades, publishReports } from "../report/publish.ts";
import { messageOf, UserError } from "../system/errors.ts";
import { statOf } from "../system/files.ts";

/** What the last grading's command says. */
export interface Setup {
  assignment: Assignment;
  maxScore: number;
  excel: boolean;
  gradebook?: Gradebook;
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
  /** Why the pages, or the files to upload, do not follow the decisions just now. */
  trouble?: string;
}

export interface Session {
  /** Brings the grading, and the files to upload, up to date with the folder. */
  refresh(): Promise<ReviewState>;
  /** Writes the teacher's own reports too, which otherwise wait for a pause. */
  flush(): Promise<void>;
}

/** How often the folder is looked at, for a change that somebody else made. */
const POLL_MS = 500;
/** A large class's reports take a moment to write, so they wait until no decision has come for this long. */
const PAUSE_MS = 2000;

export async function openSession({ out, readSetup, regrade }: SessionOptions): Promise<Session> {
  const folder = readFolder(out);
  const stampOf = (...names: string[]): string =>
    names
      .map((name) => statOf(join(out, name)))
      .map((stats) => [stats?.ino, stats?.size, stats?.mtimeMs])
      .join();
  const stamps = { judged: "", decided: "" };
  /** The keys of the students whose feedback pages, and whose pages in review/, are still to be written. */
  const unwritten = { grades: new Set<string>(), reports: new Set<string>() };
  let loaded: Setup & { judged: JudgedClass };
  let state: ReviewState;
  let decidedAt = 0;
  /** `soon` is for a choice of file whose grade is known already. It can wait for a pause. */
  let regradeDue: "now" | "soon" | undefined;
  let regrading: Promise<void> | undefined;
  const troubles: { regrade?: string; files?: string } = {};

  async function load(): Promise<void> {
    const stamp = stampOf(CLASS_FILE);
    // A grading that is under way has removed the class, and will store a new one.
    const judged = stamp === stamps.judged ? undefined : loadClass(folder)?.judged;
    if (!judged) return;
    loaded = { ...(await readSetup()), judged };
    Object.assign(stamps, { judged: stamp, decided: "" });
  }

  function decide(): void {
    const stamp = stampOf(OVERRIDES_FILE, MARKS_FILE);
    if (stamp === stamps.decided) return;
    const { assignment, maxScore, judged } = loaded;
    const students = judged.students.map((student) => ({ ...student, row: { times: student.times } }));
    const context = { assignment, maxScore, students };
    const sheet = readOverridesSheet(join(out, OVERRIDES_FILE));
    const { overrides } = overridesIn(sheet, context);
    const marks = readMarks(join(out, MARKS_FILE));

    const entries = entryOverridesOf(overrides, assignment);
    const outdated = judged.students.filter((student) => student.entries !== describeEntries(entries.get(student.key)));
    const chosen = new Map(
      outdated.map((each) => [each, withChosenFiles(each, assignment, entries.get(each.key)?.named)]),
    );
    regradeDue = chosen.size === 0 ? undefined : [...chosen.values()].includes(undefined) ? "now" : "soon";
    const current = { ...judged, students: judged.students.map((student) => chosen.get(student) ?? student) };
    const grading = applyDecisions(current, { assignment, maxScore, overrides, marks });

    const before = new Map(state?.grading.students.map((student) => [student.key, describeDecided(student)]));
    for (const student of grading.students) {
      if (!state || before.get(student.key) === describeDecided(student)) continue;
      unwritten.grades.add(student.key);
      unwritten.reports.add(student.key);
    }
    state = { out, grading, marks, cells: decidedCells(sheet, context), context };
    stamps.decided = stamp;
    decidedAt = performance.now();
    troubles.regrade = undefined;
  }

  /** Throws while another grading has the folder. The same files are then written at a later try. */
  function publish(withReports: boolean): void {
    const isDue = unwritten.grades.size > 0 || (withReports && unwritten.reports.size > 0);
    if (!isDue || regrading) return;
    const { grading } = state;
    const { excel, gradebook, judged, missing } = loaded;
    const unlock = lockFolder(out);
    try {
      // A grading may have ended since the class was loaded.
      if (stampOf(CLASS_FILE) !== stamps.judged) throw new UserError("a grading was interrupted; run judge regrade");
      requireSheetsClosed(out);
      const comment = (student: StudentResult, old: string): string => worksheetComment(grading, student, old);
      const filled = gradebook && fillIn(gradebook, judged.students, grading, missing, comment).filled;
      publishGrades(grading, folder, excel, filled, unwritten.grades);
      unwritten.grades.clear();
      if (!withReports) return;
      publishReports(grading, folder, unwritten.reports);
      unwritten.reports.clear();
    } finally {
      unlock();
    }
  }

  function startRegrade(): Promise<void> {
    regrading ??= regrade()
      .then(() => undefined, messageOf)
      .then((trouble) => {
        troubles.regrade = trouble;
        regrading = undefined;
      });
    return regrading;
  }

  async function update(isPause: boolean): Promise<ReviewState> {
    try {
      await load();
      decide();
      if (regradeDue && !troubles.regrade && (isPause || regradeDue === "now")) {
        // A regrade that fails while another grading runs is tried again when that one has stored its class.
        const done = startRegrade();
        if (regradeDue === "now") return await done.then(() => update(isPause));
      }
      publish(isPause);
      troubles.files = undefined;
    } catch (error) {
      troubles.files = messageOf(error);
    }
    return { ...state, trouble: troubles.files ?? troubles.regrade };
  }

  await load();
  if (!stamps.judged) throw new UserError(`${out} holds no finished grading`);
  decide();
  setInterval(() => update(performance.now() - decidedAt > PAUSE_MS), POLL_MS).unref();
  return {
    refresh: () => update(false),
    async flush() {
      await update(true);
      await regrading;
      await update(true);
    },
  };
}

/**
 * A student with the files that the teacher has chosen since the class was judged. Gives nothing unless each of them was
 * tried as a candidate, and so has its score already.
 */
function withChosenFiles(
  student: JudgedStudent,
  { exercises }: Assignment,
  named: Map<Exercise, string> | undefined,
): JudgedStudent | undefined {
  const judged = student.exercises.map((each, index) => {
    const entry = named?.get(exercises[index] as Exercise);
    const chosen = each.candidates.findIndex(({ label, score }) => label === entry && score !== null);
    return each.status === "needs-review" && chosen >= 0
      ? { ...each, status: "graded" as const, reason: null, chosen }
      : each;
  });
  return judged.some((each, index) => each !== student.exercises[index])
    ? { ...student, exercises: judged }
    : undefined;
}

/** A text that changes with any decision that shows on the student's pages. */
function describeDecided({ overrides, exercises }: StudentResult): string {
  const { exercises: byExercise = [], ...own } = overrides;
  return JSON.stringify([own, [...byExercise], exercises.map(({ marks, status }) => [marks, status])]);
}
