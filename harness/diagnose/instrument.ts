import type { Instrumentation } from "../language/diagnostics/diagnostics.ts";
import type { Language } from "../language/language.ts";
import { flagsFor } from "../language/settings.ts";
import type { Limits, RunResult } from "../launch/launch.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import type { CaseData } from "../problem/model.ts";
import { DEFAULT_LIMITS } from "../problem/model.ts";
import { asFiles } from "../program/build-context.ts";
import { compile, type Program, toolOutputOf } from "../program/compile.ts";
import type { SourceSubmission } from "../program/submission.ts";
import { fromText } from "../program/submission.ts";
import type { Files } from "../system/files.ts";
import type { DiagnosisContext } from "./findings/context.ts";

// The extra builds and runs. They are the student's code, so they all go through the contestant's own runner.

export interface InstrumentedProgram {
  /** What the build made. */
  files: Files;
  run(data: CaseData): Promise<RunResult>;
}

/** No case is given longer than this, whatever the problem allows. */
const MAX_SECONDS = 3;
const MAX_OUTPUT_MB = 4;

/** Builds a source again, and keeps what every step said. */
export async function rebuild(
  submission: SourceSubmission,
  runner: Runner,
  probe: Instrumentation,
  course?: string[],
): Promise<{ program?: Program; said: string }> {
  const ours = asFiles(new Map(Object.entries(probe.files ?? {})));
  const said: string[] = [];
  const run: Runner["run"] = async (request) => {
    const facts = await runner.run({ ...request, files: new Map([...request.files, ...ours]) });
    said.push(toolOutputOf(facts));
    return facts;
  };
  const built = await compile(submission, { ...runner, run }, { flags: probe.flags?.(course) });
  return { program: built.kind === "program" ? built : undefined, said: said.join("\n") };
}

export function courseFlags({ judge, submission }: DiagnosisContext): string[] | undefined {
  return flagsFor(submission.language, judge.problem.languageSettings ?? {});
}

/** Undefined when the build fails, as it does where a tool is missing. */
export async function buildInstrumented(
  scene: DiagnosisContext,
  probe: Instrumentation,
): Promise<InstrumentedProgram | undefined> {
  const { judge, contestant, submission } = scene;
  const { runner } = contestant;
  const { interactor } = judge;
  const { program } = probe.flags ? await rebuild(submission, runner, probe, courseFlags(scene)) : scene;
  if (!program || interactor?.kind === "failure") return undefined;
  const usual = program.invoke(judge.problem.limits);
  // The judged build has the program's own data files.
  const files = new Map([...scene.program.invoke(judge.problem.limits).files, ...usual.files]);

  async function run(data: CaseData): Promise<RunResult> {
    const request = {
      ...usual,
      command: [...(probe.command?.(usual.command) ?? usual.command), ...data.args],
      env: { ...usual.env, ...probe.env },
      files: new Map([...files, ...data.files]),
      limits: limitsFor(judge.problem.limits),
      stopSignal: probe.stopSignal,
    };
    const manner = { secret: !data.visible };
    if (!interactor || interactor.kind === "failure") return runner.run({ ...request, input: data.input }, manner);
    return (await runner.converse(request, interactor.request(data), manner)).program;
  }
  return { files: usual.files, run };
}

/** A sanitizer needs memory of its own, and time to write its report. */
function limitsFor({ timeLimit, memoryLimit, outputLimit }: Limits): Limits {
  return {
    timeLimit: Math.min(Math.max(timeLimit, 1), MAX_SECONDS),
    memoryLimit: 2 * memoryLimit + 128,
    outputLimit: Math.min(Math.max(outputLimit, 1), MAX_OUTPUT_MB),
  };
}

/** Whether each tool that a language's findings need beyond its compiler works here. Undefined if they need none. */
export async function checkFindingTools(
  { diagnostics: clues, sample, extensions }: Language,
  runner: Runner,
): Promise<{ sanitizers: boolean; filling: boolean } | undefined> {
  if (!clues?.checks || !sample) return undefined;
  const works = async (probe: Instrumentation): Promise<boolean> => {
    const { program } = await rebuild(fromText(`sample${extensions[0]}`, sample), runner, probe);
    const usual = program?.invoke(DEFAULT_LIMITS);
    if (!usual) return false;
    const env = { ...usual.env, ...probe.env };
    return (await runner.run({ ...usual, env, input: NO_INPUT, limits: DEFAULT_LIMITS })).exitCode === 0;
  };
  return {
    sanitizers: await works(clues.checks.build(true)),
    filling: await works(clues.checks.build(false, "pattern")),
  };
}
