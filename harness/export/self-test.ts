import { basename } from "node:path";
import pMap from "p-map";
import { buildSubmission } from "../judge/built-submission.ts";
import { type Judge, judgeProgram } from "../judge/judge.ts";
import type { Verdict } from "../judge/result.ts";
import type { Message } from "../message/message.ts";
import { readCase } from "../problem/case-data.ts";
import { type Case, type CaseData, studentCases } from "../problem/model.ts";
import { openProblemProgram } from "../program/submission.ts";

/** Something that an export should have accepted, and did not. */
export interface Failure {
  of: "program" | "answer" | "input" | "empty output";
  subject: string;
  verdict: Verdict;
  message?: Message;
}

/** Judges a right program. With none, or none that this machine has the tools for, it judges the answers. */
export async function selfTestExport(judge: Judge, program: string | undefined): Promise<Failure[]> {
  if (program === undefined) return selfTestWithoutProgram(judge);
  const contestant = await buildSubmission(openProblemProgram(program, judge.problem.languageSettings), judge.runner);
  const { verdict, message, cases } = await judgeProgram(judge, contestant);
  if (message?.code === "no-toolchain") return selfTestWithoutProgram(judge);
  if (message) return [{ of: "program", subject: basename(program), verdict, message }];
  return cases
    .filter((each) => each.verdict !== "AC")
    .map(({ name, verdict, message }) => ({
      of: "program",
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
  return [{ of: "program", subject: "the interactor", verdict: interactor.verdict, message: interactor.message }];
}

/** Gives the checker one text for each case, in place of a program's output. */
export async function runCheckerOn(
  { problem, runner, check }: Judge,
  of: Failure["of"],
  textOf: (data: CaseData) => Buffer | undefined,
): Promise<Failure[]> {
  const failuresOn = async (each: Case): Promise<Failure[]> => {
    const data = readCase(problem, each);
    const text = textOf(data);
    const review = text && (await check(data, text));
    if (!review) return [];
    const subject = `the ${of} of ${each.name}`;
    if ("fault" in review) return [{ of, subject, verdict: "JE", message: review.fault }];
    return [{ of, subject, verdict: "WA", message: review.message }];
  };
  return (await pMap(studentCases(problem), failuresOn, { concurrency: runner.jobs })).flat();
}
