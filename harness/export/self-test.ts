import { basename } from "node:path";
import pMap from "p-map";
import { buildSubmission } from "../judge/built-submission.ts";
import { type Judge, judgeProgram } from "../judge/judge.ts";
import type { Verdict } from "../judge/result.ts";
import type { Message } from "../message/message.ts";
import { readCase } from "../problem/case-data.ts";
import { type Case, type CaseData, studentCases } from "../problem/model.ts";
import { openProblemProgram } from "../program/open.ts";

/** Something that an export should have accepted, and did not. */
export interface Failure {
  /** What was rejected. */
  kind: "program" | "answer" | "input" | "empty output";
  subject: string;
  verdict: Verdict;
  message?: Message;
}

/** Judges a right program. If there is none, or this machine lacks its toolchain, judges the answers instead. */
export async function selfTestExport(judge: Judge, program: string | undefined): Promise<Failure[]> {
  if (program === undefined) return selfTestWithoutProgram(judge);
  const builtSubmission = await buildSubmission(judge, openProblemProgram(program, judge.problem.languageSettings));
  const { verdict, message, cases } = await judgeProgram(judge, builtSubmission);
  if (message?.code === "no-toolchain") return selfTestWithoutProgram(judge);
  if (message) return [{ kind: "program", subject: basename(program), verdict, message }];
  return cases
    .filter((each) => each.verdict !== "AC")
    .map(({ name, verdict, message }) => ({
      kind: "program",
      subject: `${basename(program)} on ${name}`,
      verdict,
      message,
    }));
}

/** An answer cannot talk, so all that can be known of an interactor is that it builds. */
async function selfTestWithoutProgram(judge: Judge): Promise<Failure[]> {
  const { interactor } = judge;
  if (!interactor) return runCheckerOn(judge, "answer", ({ answer }) => answer);
  if (interactor.kind === "program") return [];
  return [{ kind: "program", subject: "the interactor", verdict: interactor.verdict, message: interactor.message }];
}

/** Gives the checker one text for each case, in place of a program's output. */
export async function runCheckerOn(
  { problem, runner, check }: Judge,
  kind: Failure["kind"],
  textOf: (data: CaseData) => Buffer | undefined,
): Promise<Failure[]> {
  const failuresOn = async (each: Case): Promise<Failure[]> => {
    const data = readCase(problem, each);
    const text = textOf(data);
    const checkResult = text && (await check(data, text));
    if (!checkResult) return [];
    const subject = `the ${kind} of ${each.name}`;
    if ("fault" in checkResult) return [{ kind, subject, verdict: "JE", message: checkResult.fault }];
    return [{ kind, subject, verdict: "WA", message: checkResult.message }];
  };
  return (await pMap(studentCases(problem), failuresOn, { concurrency: runner.jobs })).flat();
}
