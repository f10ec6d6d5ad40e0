// The instrumented builds and runs that findings ask for, made with the toolchain and the launcher.
// They are the student's code, so they all go through the submission's own runner, and so through its sandbox.

import type { BuiltSubmission } from "../judge/built-submission.ts";
import type { Judge } from "../judge/judge.ts";
import { toRequest } from "../judge/judging-program.ts";
import type { Instrumentation } from "../language/diagnostics/diagnostics.ts";
import type { Language } from "../language/language.ts";
import { flagsFor } from "../language/settings.ts";
import { type Invocation, type Limits, NO_INPUT } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { DEFAULT_LIMITS } from "../problem/model.ts";
import { asFiles } from "../program/build-context.ts";
import { type CompileOptions, compile, type Program } from "../program/compile.ts";
import { findUnrelated } from "../program/entry.ts";
import { toolOutputOf } from "../program/failure.ts";
import { scaffoldOf } from "../program/scaffold.ts";
import { fromText, type SourceSubmission, type Submission } from "../program/submission.ts";
import type { DiagnosisContext, InstrumentedProgram, ProgramSource } from "./findings/context.ts";

/** No instrumented run gets more than this, whatever the problem allows. */
const MAX_SECONDS = 3;
const MAX_OUTPUT_MB = 4;

/** A command has no source to read, and neither has a program in a language without diagnostics. */
export function sourceOf(submission: Submission): ProgramSource | undefined {
  if (submission.kind !== "source" || !submission.language.diagnostics) return undefined;
  return {
    diagnostics: submission.language.diagnostics,
    entry: submission.source.entry,
    unrelated: findUnrelated(submission.source),
    *fileSets() {
      for (const { texts } of submission.sourceSets()) yield texts;
    },
  };
}

export function openDiagnosisContext(judge: Judge, builtSubmission: BuiltSubmission): DiagnosisContext | undefined {
  const { submission, built, runner } = builtSubmission;
  const { interactor, problem } = judge;
  const source = sourceOf(submission);
  if (!source || submission.kind !== "source" || built.kind === "failure" || interactor?.kind === "failure") {
    return undefined;
  }
  const asJudged = { flags: flagsFor(submission.language, problem.languageSettings), scaffold: scaffoldOf(problem) };

  const instrument = async (instrumentation: Instrumentation): Promise<InstrumentedProgram | undefined> => {
    const program = instrumentation.flags
      ? (await rebuild(submission, runner, instrumentation, asJudged)).program
      : built;
    if (!program) return undefined;
    const invocation = instrumentInvocation(program.invoke(problem.limits), instrumentation);
    // Only the build that was judged has the program's own data files.
    const files = new Map([...built.invoke(problem.limits).files, ...invocation.files]);
    const limits = instrumentedLimits(problem.limits);
    return {
      files: invocation.files,
      async run(data) {
        const request = {
          ...toRequest({ ...invocation, files }, data, limits),
          stopSignal: instrumentation.stopSignal,
        };
        const options = { secret: !data.visible };
        if (!interactor) return runner.run(request, options);
        return (await runner.converse(request, interactor.request(data), options)).program;
      },
    };
  };

  return {
    source,
    isInteractive: interactor !== undefined,
    instrument,
    compilerOutput: async (instrumentation) => (await rebuild(submission, runner, instrumentation, asJudged)).output,
  };
}

/** For `judge doctor`: whether this machine can make each of a language's checked builds, if the language has any. */
export async function checkFindingTools(
  { diagnostics, sample, extensions }: Language,
  runner: Runner,
): Promise<{ sanitizers: boolean; filling: boolean } | undefined> {
  if (!diagnostics?.checks || !sample) return undefined;
  const works = async (instrumentation: Instrumentation): Promise<boolean> => {
    const { program } = await rebuild(fromText(`sample${extensions[0]}`, sample), runner, instrumentation);
    if (!program) return false;
    const invocation = instrumentInvocation(program.invoke(DEFAULT_LIMITS), instrumentation);
    return (await runner.run({ ...invocation, input: NO_INPUT, limits: DEFAULT_LIMITS })).exitCode === 0;
  };
  return {
    sanitizers: await works(diagnostics.checks.build(true)),
    filling: await works(diagnostics.checks.build(false, "pattern")),
  };
}

/** Builds a source again, and keeps what every step of the build printed. */
async function rebuild(
  submission: SourceSubmission,
  runner: Runner,
  instrumentation: Instrumentation,
  { flags, scaffold }: CompileOptions = {},
): Promise<{ program?: Program; output: string }> {
  const extraFiles = asFiles(new Map(Object.entries(instrumentation.files ?? {})));
  const outputs: string[] = [];
  const run: Runner["run"] = async (request) => {
    const step = await runner.run({ ...request, files: new Map([...request.files, ...extraFiles]) });
    outputs.push(toolOutputOf(step));
    return step;
  };
  const built = await compile(submission, { ...runner, run }, { flags: instrumentation.flags?.(flags), scaffold });
  return { program: built.kind === "program" ? built : undefined, output: outputs.join("\n") };
}

function instrumentInvocation(usual: Invocation, { command, env }: Instrumentation): Invocation {
  return { ...usual, command: command?.(usual.command) ?? usual.command, env: { ...usual.env, ...env } };
}

/** A sanitizer needs memory of its own, and time to write its report. */
function instrumentedLimits({ timeLimit, memoryLimit, outputLimit }: Limits): Limits {
  return {
    timeLimit: Math.min(Math.max(timeLimit, 1), MAX_SECONDS),
    memoryLimit: 2 * memoryLimit + 128,
    outputLimit: Math.min(Math.max(outputLimit, 1), MAX_OUTPUT_MB),
  };
}
