import { basename } from "node:path";
import { runCase } from "../judge/built-submission.ts";
import type { Judge } from "../judge/judge.ts";
import { decideVerdict } from "../judge/verdict.ts";
import type { Limits, RunResult } from "../launch/launch.ts";
import { type Message, quoted, Refusal } from "../message/message.ts";
import { generatedCase } from "../problem/case-data.ts";
import type { GeneratedInput } from "../problem/contract.ts";
import type { ProblemProgram } from "../problem/model.ts";
import { build } from "../program/build.ts";
import type { BuildResult } from "../program/compile.ts";
import { openProblemProgram } from "../program/open.ts";
import { cleanToolOutput } from "../text/output.ts";
import { quotable } from "../text/visible.ts";

/** Why an input is invalid; undefined when it is fine, or when the problem has no validator. */
export type Validate = (generated: GeneratedInput) => Promise<Message | undefined>;

const LIMITS: Limits = { timeLimit: 10, memoryLimit: 1024, outputLimit: 64 };
/** 42 is Kattis's way to say "valid". */
const VALID_STATUSES = [0, 42];

export function openValidator(judge: Judge): Validate {
  const { validator } = judge.problem;
  if (validator?.kind !== "program") {
    return async ({ input, args = [] }) => {
      const objection = validator?.call(input, args);
      return objection === undefined ? undefined : quoted(objection);
    };
  }
  const run = openProgramRunner(judge, validator, true);
  return async ({ input }) => {
    const { exitCode, stderr, stdout } = await run([], Buffer.from(input));
    if (VALID_STATUSES.includes(exitCode ?? -1)) return undefined;
    const lastLine = cleanToolOutput(stderr.length > 0 ? stderr : stdout)
      .split("\n")
      .at(-1);
    return lastLine ? quoted(quotable(lastLine)) : { code: "invalid-input", status: exitCode };
  };
}

/**
 * Makes a function that runs a generator or a validator. That function throws if the program does not build, passes a
 * limit or crashes. `ignoreExitStatus` is for a validator, which answers with its exit status.
 */
export function openProgramRunner(
  { problem, runner }: Judge,
  { path }: ProblemProgram,
  ignoreExitStatus: boolean,
): (args: string[], input: Buffer) => Promise<RunResult> {
  const program = basename(path);
  let building: Promise<BuildResult> | undefined;
  const history = { runner, provedSlow: false };
  return async (args, input) => {
    building ??= build(openProblemProgram(path, problem.languageSettings), runner);
    const built = await building;
    if (built.kind === "failure") {
      throw new Refusal({ code: "own-program-failed", program, args: [], detail: built.message });
    }
    const data = { ...generatedCase(problem, { input: "", args }), input };
    const run = await runCase(history, built, data, LIMITS);
    const { message } = decideVerdict(run, undefined, LIMITS, undefined, ignoreExitStatus);
    if (message) throw new Refusal({ code: "own-program-failed", program, args, detail: message });
    return run;
  };
}
