import { join } from "node:path";
import { type Judge, openJudge } from "../judge/judge.ts";
import type { Runner } from "../launch/runner.ts";
import { say } from "../message/message.ts";
import type { Assignment, Exercise } from "../problem/assignment.ts";
import { checkLanguageSettings } from "../program/toolchain-fault.ts";
import { exportLabels as labels } from "../report/labels/export.ts";
import { UserError } from "../system/errors.ts";
import { temporaryFolder } from "../system/files.ts";
import { type Failure, selfTestExport } from "./self-test.ts";
import { type Contents, writeExport, writeFiles } from "./write.ts";

/** What an export holds, and what its user should know about it. */
export interface Export extends Contents {
  notes: string[];
  /** Judges what is known to be right in one exercise, by the copy in this folder. */
  selfTest(folder: string, exercise: Exercise): Promise<Failure[]>;
  /** What this format changes, and so may explain a failure. */
  changes?: string[];
}

/** Runs an export in a scratch folder, and writes it only if it works. Returns all the notes for its user. */
export async function deliver({ exercises }: Assignment, runner: Runner, made: Export, out: string): Promise<string[]> {
  const scratch = join(temporaryFolder(), "export");
  writeFiles(made, scratch);
  for (const exercise of exercises) await requireWorking(exercise, runner, made, scratch);
  const strangers = writeExport(made, out);
  const notes = [...made.notes];
  if (strangers.length > 0) notes.push(labels().strangers(out, strangers));
  return notes;
}

async function requireWorking(exercise: Exercise, runner: Runner, made: Export, scratch: string): Promise<void> {
  const { name, problem } = exercise;
  await checkLanguageSettings(problem.languageSettings, runner);
  const [failure] = await unexpected(await openJudge(problem, runner), await made.selfTest(scratch, exercise));
  if (failure) {
    const { subject, verdict, message } = failure;
    const causes = made.changes?.length ? made.changes : ["judge verify shows whether the problem itself is sound"];
    throw new UserError(
      `the export of ${name} does not work, so nothing was written: ${subject} gets ${verdict} (${say(message)}). ` +
        `Note that ${causes.join("; ")}`,
    );
  }
}

/** A checker's answer need not be a right output. Where the problem itself rejects its answers, only a crash counts. */
async function unexpected(judge: Judge, failures: Failure[]): Promise<Failure[]> {
  const isRejectedAnswer = ({ of, verdict }: Failure): boolean => of === "answer" && verdict === "WA";
  if (!failures.some(isRejectedAnswer)) return failures;
  const rejectsAtHome = (await selfTestExport(judge, undefined)).some(isRejectedAnswer);
  return rejectsAtHome ? failures.filter((each) => !isRejectedAnswer(each)) : failures;
}
