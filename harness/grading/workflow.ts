// Grading, from start to end: judge the programs, apply the teacher's decisions, and publish.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { requireGenerator } from "../diagnose/inputs.ts";
import { unmetLimits } from "../judge/machine.ts";
import { checkEnforcement, type Enforcement } from "../launch/enforcement.ts";
import { requireSandbox, withRunner } from "../launch/runner.ts";
import type { Assignment } from "../problem/assignment.ts";
import { sandboxFor } from "../problem/secrets.ts";
import { checkLanguageSettings } from "../program/toolchain-fault.ts";
import { remember } from "../system/collections.ts";
import { UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { isWithin } from "../system/paths.ts";
import { downloadIdentity, gradingFingerprint } from "./fingerprint.ts";
import { checkFolder, claimFolder, type GradingFolder, requireSheetsClosed, type StoredCommand } from "./folder.ts";
import { enrol } from "./gradebook/enrol.ts";
import { fillIn } from "./gradebook/fill.ts";
import { openGradebook } from "./gradebook/gradebook.ts";
import { openDownload } from "./intake/download.ts";
import type { EntryOptions } from "./intake/programs.ts";
import { languagesOfAll } from "./intake/programs.ts";
import { type RosterOptions, rosterOf, type Student } from "./intake/roster.ts";
import { CLASS_FILE, type ClassInput, loadOrJudgeClass, type Machine } from "./judge-class.ts";
import { MARKS_FILE, type Marks, readMarks } from "./marks-file.ts";
import { type ClassOverrides, entryOverridesOf, overridesIn } from "./overrides.ts";
import { findKeys } from "./overrides-cells.ts";
import { OVERRIDES_FILE, readOverridesSheet } from "./overrides-sheet.ts";
import type { Grading, StudentResult } from "./result.ts";
import {
  classNotes,
  decisionNotes,
  type EarlierGrading,
  findMoves,
  markNotes,
  problemNotes,
  readEarlierGrading,
  type Summary,
  scaleNotes,
  teamNotes,
} from "./summary.ts";
import { applyDecisions } from "./total.ts";

export interface GradingOptions extends Pick<EntryOptions, "entry" | "ignore">, RosterOptions {
  out: string;
  /** The command to store for `judge regrade`. */
  command: StoredCommand;
  maxScore: number;
  gradebook?: string;
  column?: string;
  missing: "zero" | "blank";
  sandbox: boolean;
  diagnosis: boolean;
  seed: number;
  rejudge?: boolean;
  /** The key, id or name of a student to judge again. */
  student?: string;
  /** How many generated inputs to try on each program with full marks. */
  probe?: number;
  jobs: number;
}

/** The parts of grading that word something, and so belong to `report/`. */
export interface Reporter {
  onProgress(studentsDone: number, students: number, programsRun: number): void;
  /** Gives a student's new comment in the gradebook. */
  commentOn(grading: Grading, student: StudentResult, oldComment: string): string;
  /** Writes the reports, while the folder is locked. `fingerprint` changes whenever the grading does. */
  publish(grading: Grading, fingerprint: string, folder: GradingFolder, gradebook: Buffer | undefined): void;
}

/** Everything that can be refused is looked at before a student's program runs or a file is written. */
export async function gradeDownload(
  assignment: Assignment,
  downloadPath: string,
  options: GradingOptions,
  reporter: Reporter,
): Promise<{ grading: Grading; summary: Summary }> {
  const { out, maxScore, jobs, entry, ignore, seed, diagnosis, probe } = options;
  checkOptions(assignment, downloadPath, options);
  requireSheetsClosed(out);
  checkFolder(out, assignment);
  const gradebook = options.gradebook === undefined ? undefined : openGradebook(options.gradebook, options.column);
  const teacherPaths = [out, assignment.folder, ...assignment.exercises.map(({ problem }) => problem.casesFolder)];
  if (gradebook) teacherPaths.push(gradebook.file);
  const machine = await checkMachine(assignment, [downloadPath, ...teacherPaths], options.sandbox);

  const download = await openDownload(downloadPath, teacherPaths);
  let folder: GradingFolder | undefined;
  try {
    const languageSettings = languagesOfAll(assignment.exercises);
    const roster = await rosterOf(download.items, isFile(downloadPath), { ...options, languageSettings });
    if (roster.students.length === 0) throw new UserError(`${downloadPath} holds no submission`);
    const students = enrol(gradebook, roster.students);
    const readDecisions = (): ClassOverrides & { marks: Marks } => ({
      ...overridesIn(readOverridesSheet(join(out, OVERRIDES_FILE)), { assignment, maxScore, students }),
      marks: readMarks(join(out, MARKS_FILE)),
    });
    const appeal = options.student === undefined ? undefined : findAppellant(options.student, students);
    const input: ClassInput = {
      assignment,
      students,
      downloadIdentity: await downloadIdentity(downloadPath, download.items),
      entries: entryOverridesOf(readDecisions().overrides, assignment),
      options: { entry, ignore, seed, diagnosis, probe },
      machine,
    };
    folder = claimFolder(out, assignment, options.rejudge ?? false);
    // An appeal may yet be refused, and must then leave the last grading's command.
    if (appeal === undefined) folder.storeCommand(options.command);

    const onProgress = (done: number, run: number): void => reporter.onProgress(done, students.length, run);
    const { judged, programsRun } = await loadOrJudgeClass(input, { folder, jobs, appeal, onProgress });

    // The teacher may have gone on marking while the programs ran.
    const { overrides, marks, notes: overrideNotes } = readDecisions();
    const decisions = { assignment, maxScore, overrides, marks };
    const grading = applyDecisions(judged, decisions);

    const earlier = readEarlierGrading(folder);
    const appellant = grading.students.find(({ key }) => key === appeal);
    if (appellant) {
      if (earlier) refuseOtherMoves(appellant, earlier, grading);
      folder.storeCommand(options.command);
    }
    const comment = (student: StudentResult, old: string): string => reporter.commentOn(grading, student, old);
    const sheet = gradebook && fillIn(gradebook, judged.students, grading, options.missing, comment);
    requireSheetsClosed(out);
    reporter.publish(grading, gradingFingerprint(folder.path(CLASS_FILE), decisions), folder, sheet?.filled);

    const notes = [
      ...overrideNotes,
      ...decisionNotes(grading, judged),
      ...markNotes(grading, marks),
      ...problemNotes(grading, judged),
      ...unmetLimits(machine.overall),
      ...(sheet?.notes ?? []),
      ...classNotes(grading),
      ...teamNotes(grading),
    ];
    if (roster.passedOver.length > 0) notes.push({ code: "passed-over", paths: roster.passedOver });
    if (!gradebook && existsSync(folder.path("gradebook.csv"))) notes.push({ code: "stale-gradebook" });
    const summary: Summary = {
      layouts: [...new Set(roster.students.map(({ layout }) => layout))],
      judged: programsRun,
      moves: earlier && findMoves(earlier, grading),
      unmatched: sheet?.unmatched ?? [],
      notes: [...notes, ...scaleNotes(earlier, grading)],
      appeal: appellant,
    };
    return { grading, summary };
  } finally {
    folder?.unlock();
    download.close();
  }
}

function checkOptions(assignment: Assignment, downloadPath: string, options: GradingOptions): void {
  const { out, gradebook, column, probe } = options;
  if (isWithin(resolve(downloadPath), resolve(out))) {
    throw new UserError(`${downloadPath} lies inside --out; keep them apart`);
  }
  if (column !== undefined && gradebook === undefined) throw new UserError("--column needs --gradebook");
  if (["gradebook.csv", "grades.csv"].some((name) => resolve(out, name) === resolve(gradebook ?? ""))) {
    throw new UserError(`${gradebook} would be overwritten; keep the downloaded sheet outside --out`);
  }
  if (assignment.latePenalty && !assignment.due) throw new UserError("a late penalty needs a due time; give --due");
  const problems = assignment.exercises.map(({ problem }) => problem);
  if (probe && !problems.some(({ generator }) => generator)) for (const problem of problems) requireGenerator(problem);
}

/** Refuses a grading that cannot work on this machine. The sandbox hides every exercise's secrets and `moreSecrets`. */
async function checkMachine({ exercises }: Assignment, moreSecrets: string[], sandbox: boolean): Promise<Machine> {
  const problems = exercises.map(({ problem }) => problem);
  const secrets = problems.flatMap((problem) => problem.secrets);
  const confinement = sandbox ? sandboxFor({ secrets }, moreSecrets) : undefined;
  // These checks go on beside the next two, since each has to start a sandbox.
  const byLimits = new Map<string, Promise<Enforcement>>();
  const enforcements = problems.map(({ limits }) =>
    remember(byLimits, JSON.stringify(limits), () => checkEnforcement(confinement, limits)),
  );
  if (confinement) await requireSandbox(confinement, "With --no-sandbox, students' code runs with all your rights.");
  await withRunner(1, (runner) =>
    runner.withConfinement(confinement, async (confined) => {
      for (const { languageSettings } of problems) await checkLanguageSettings(languageSettings, confined);
    }),
  );

  const byExercise = await Promise.all(enforcements);
  const overall = byExercise.reduce((a, b) => ({
    enforced: a.enforced.filter((limit) => b.enforced.includes(limit)),
    unmet: [...a.unmet, ...b.unmet.filter(({ limit }) => a.enforced.includes(limit))],
  }));
  return { confinement, byExercise, overall };
}

/** The key of the student whom `--student` names. A team's name is not accepted. */
function findAppellant(who: string, students: Student[]): string {
  const keys = findKeys(who, students).filter((key) => students.some((student) => student.key === key));
  if (keys.length > 1) throw new UserError(`--student "${who}" could be ${keys.join(" or ")}; use the key`);
  if (!keys[0]) throw new UserError(`--student: nobody is called "${who}"; use the key from grades.csv`);
  return keys[0];
}

/** An appeal changes nobody else, apart from teammates and whoever has the same program, who must get the same result. */
function refuseOtherMoves(appellant: StudentResult, earlier: EarlierGrading, grading: Grading): void {
  const { key, team, exercises } = appellant;
  function hasMovedWithSameProgram(other: StudentResult): boolean {
    const before = earlier.students.find((each) => each.key === other.key);
    return other.exercises.some(({ sourceHash, score }, index) => {
      const oldScore = before?.exercises ? before.exercises[index]?.score : before?.earned;
      return sourceHash && sourceHash === exercises[index]?.sourceHash && score !== oldScore;
    });
  }
  const goesAlong = (other: StudentResult): boolean =>
    other.key === key || (team !== undefined && other.team?.key === team.key) || hasMovedWithSameProgram(other);
  const allowed = new Set(grading.students.filter(goesAlong).map((other) => other.key));
  const [moved, ...more] = findMoves(earlier, grading).filter((move) => !allowed.has(move.key));
  const isRescaled = earlier.maxScore !== grading.maxScore;
  if (!moved && !isRescaled) return;
  const change = isRescaled
    ? `the class's scale, which was --max-score ${earlier.maxScore}`
    : `the grade of ${moved?.key}${more.length > 0 ? ` and ${more.length} more` : ""}`;
  const advice = "give it all the options of the last grading, or first grade the class without it";
  throw new UserError(`--student would also change ${change}; ${advice}`);
}
