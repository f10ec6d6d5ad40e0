import { basename } from "node:path";
import type { BuiltSubmission } from "../judge/built-submission.ts";
import { buildSubmission, runCase } from "../judge/built-submission.ts";
import type { Judge } from "../judge/judge.ts";
import { decideVerdict } from "../judge/verdict.ts";
import type { Limits, RunResult } from "../launch/launch.ts";
import { Refusal } from "../message/message.ts";
import { generatedCase } from "../problem/case-data.ts";
import type { ProblemProgram } from "../problem/model.ts";
import { openProblemProgram } from "../program/open.ts";

/** Runs a generator or a validator. It throws if that cannot be built, is stopped, or is killed. */
export type RunOwn = (args: string[], input: Buffer) => Promise<RunResult>;

const LIMITS: Limits = { timeLimit: 10, memoryLimit: 1024, outputLimit: 64 };

/** `ignoreStatus` is for a program that answers with its exit status. */
export function openOwnProgram({ problem, runner }: Judge, { path }: ProblemProgram, ignoreStatus: boolean): RunOwn {
  const program = basename(path);
  let admitted: Promise<BuiltSubmission> | undefined;
  return async (args, input) => {
    admitted ??= buildSubmission(openProblemProgram(path, problem.languageSettings), runner);
    const contestant = await admitted;
    const { built } = contestant;
    if (built.kind === "failure")
      throw new Refusal({ code: "own-program-failed", program, args: [], detail: built.message });
    const data = { ...generatedCase(problem, { input: "", args }), input };
    const facts = await runCase(contestant, built, data, LIMITS);
    const { message } = decideVerdict(facts, undefined, LIMITS, undefined, ignoreStatus);
    if (message) throw new Refusal({ code: "own-program-failed", program, args, detail: message });
    return facts;
  };
}
