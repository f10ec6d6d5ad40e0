import { basename, join } from "node:path";
import { type Judge, openJudge } from "../judge/judge.ts";
import type { Runner } from "../launch/runner.ts";
import { currentLocale } from "../message/locale.ts";
import { say } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import type { Problem } from "../problem/model.ts";
import { type ExportFormat, FILE_LIST_KEYS, type Settings, settingsThatAre } from "../problem/settings.ts";
import { checkLanguageSettings } from "../program/toolchain-fault.ts";
import { exportLabels as labels } from "../report/labels/export.ts";
import { UserError } from "../system/errors.ts";
import { temporaryFolder } from "../system/files.ts";
import { type Failure, selfTestExport } from "./self-test.ts";
import { type Contents, writeExport, writeFiles } from "./write.ts";

const FORMAT_NAMES: Record<ExportFormat, string> = {
  student: "a hand-out",
  gradescope: "a Gradescope autograder",
  kattis: "a Kattis package",
  web: "a practice page",
};

/** What an export holds, and what its user should know about it. */
export interface Export extends Contents {
  notes: string[];
  /** Judges an exercise's reference, or else its answers, with the copy of the export in `folder`. */
  selfTest(folder: string, exercise: Exercise): Promise<Failure[]>;
  /** What the format does differently from the problem, which may explain a failed self-test. */
  changes: string[];
}

/** The settings that an export carries. Its locale is the one in which it is made. */
export function carriedSettings({ settings }: Problem, format: ExportFormat): Settings {
  return settingsThatAre("carried", format, { ...settings, locale: currentLocale() });
}

/** Refuses a problem with a setting that the format refuses, and returns a note on those that it only leaves behind. */
export function checkSettings(problem: Problem, format: ExportFormat): string[] {
  const [refused] = Object.entries(settingsThatAre("refused", format, problem.settings));
  if (refused) {
    const [key, value] = refused;
    const listKey = FILE_LIST_KEYS.find((each) => each === key);
    const example = listKey ? problem[listKey][0]?.name : typeof value === "string" && basename(value);
    throw new UserError(`${FORMAT_NAMES[format]} cannot carry "${key}"${example ? ` (${example})` : ""}`);
  }
  const noted = Object.keys(settingsThatAre("noted", format, problem.settings));
  return noted.length > 0 ? [labels().notCarried(noted.map((key) => `"${key}"`))] : [];
}

/** Writes an export only if it works in a scratch folder. Returns all the notes for its user. */
export async function testAndWrite(
  assignment: Assignment,
  runner: Runner,
  exported: Export,
  out: string,
): Promise<string[]> {
  await testExport(assignment, runner, exported);
  const otherFiles = writeExport(exported, out);
  const notes = [...exported.notes];
  if (otherFiles.length > 0) notes.push(labels().strangers(out, otherFiles));
  return notes;
}

export async function testExport({ exercises }: Assignment, runner: Runner, exported: Export): Promise<void> {
  const scratch = join(temporaryFolder(), "export");
  writeFiles(exported, scratch);
  for (const exercise of exercises) await requireWorking(exercise, runner, exported, scratch);
}

async function requireWorking(exercise: Exercise, runner: Runner, exported: Export, scratch: string): Promise<void> {
  const { name, problem } = exercise;
  await checkLanguageSettings(problem.languageSettings, runner);
  const [failure] = await unexpectedFailures(
    await openJudge(problem, runner),
    await exported.selfTest(scratch, exercise),
  );
  if (failure) {
    const { subject, verdict, message } = failure;
    const causes =
      exported.changes.length > 0 ? exported.changes : ["judge verify shows whether the problem itself is sound"];
    throw new UserError(
      `the export of ${name} does not work, so nothing was written: ${subject} gets ${verdict} (${say(message)}). ` +
        `Note that ${causes.join("; ")}`,
    );
  }
}

/** A checker's answer need not be a right output. Where the problem itself rejects its answers, only a crash counts. */
async function unexpectedFailures(judge: Judge, failures: Failure[]): Promise<Failure[]> {
  const isRejectedAnswer = ({ kind, verdict }: Failure): boolean => kind === "answer" && verdict === "WA";
  if (!failures.some(isRejectedAnswer)) return failures;
  const problemRejectsToo = (await selfTestExport(judge, undefined)).some(isRejectedAnswer);
  return problemRejectsToo ? failures.filter((each) => !isRejectedAnswer(each)) : failures;
}
