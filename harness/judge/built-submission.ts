import { basename } from "node:path";
import type { SourceTexts } from "../language/language.ts";
import type { Confinement } from "../launch/confine.ts";
import { type Limits, NO_INPUT, type RunResult } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import type { Message } from "../message/message.ts";
import { type CaseData, type Problem, referencePath } from "../problem/model.ts";
import { withheldFrom } from "../problem/secrets.ts";
import { type BuildRestrictions, build } from "../program/build.ts";
import type { BuildFailure, BuildResult, Program } from "../program/compile.ts";
import { withoutReplaced } from "../program/include.ts";
import { openProblemProgram } from "../program/open.ts";
import { scaffoldOf } from "../program/scaffold.ts";
import type { SourceSubmission, Submission } from "../program/submission.ts";
import { WINDOWS } from "../system/paths.ts";
import { readCallRun } from "./calls/report.ts";
import type { ProgramRun, RunnableProgram } from "./case.ts";
import type { Judge } from "./judge.ts";
import { type JudgingProgram, readInteraction, toRequest } from "./judging-program.ts";
import { decideVerdict } from "./verdict.ts";

/** A submission after its build, which may have failed. */
export interface BuiltSubmission {
  label: string;
  /** Only the solution's own files: none of the scaffold's, and none that those replace. */
  submission: Submission;
  built: BuildResult;
  runner: Runner;
  /** The reference runs the `referenceOnly` cases too, and in a curated problem must print each answer byte for byte. */
  isReference: boolean;
  /** The program has run out of time while nothing else of ours was running. */
  provedSlow: boolean;
}

/** Builds a solution of the problem, within the problem's scaffold. */
export async function buildSubmission(
  { problem, runner }: Pick<Judge, "problem" | "runner">,
  sent: Submission,
  isReference = false,
  restrictions: BuildRestrictions = {},
): Promise<BuiltSubmission> {
  const scaffold = scaffoldOf(problem);
  const submission = sent.kind === "source" ? withoutReplaced(sent, scaffold) : sent;
  const built = await build(submission, runner, { ...restrictions, scaffold });
  return { label: submission.label, submission, built, runner, isReference, provedSlow: false };
}

/**
 * Builds a submission and passes it to `use`. With a `confinement`, it has its sandboxes to itself until `use` ends.
 * The course's restrictions apply to all but the reference.
 */
export function withBuiltSubmission<T>(
  judge: Judge,
  submission: Submission,
  confinement: Confinement | undefined,
  use: (builtSubmission: BuiltSubmission) => Promise<T>,
  isReference = false,
): Promise<T> {
  const restrictions = isReference ? {} : buildRestrictionsOf(judge.problem, submission);
  const buildAndUse = async (runner: Runner): Promise<T> =>
    use(await buildSubmission({ ...judge, runner }, submission, isReference, restrictions));
  return confinement ? judge.runner.withConfinement(confinement, buildAndUse) : buildAndUse(judge.runner);
}

export function buildRestrictionsOf(problem: Problem, submission: Submission): BuildRestrictions {
  const hasData = submission.kind === "source" && submission.data;
  return {
    languageSettings: problem.languageSettings,
    isWithheld: hasData ? withheldFrom(submission.path, problem) : undefined,
  };
}

export function buildReference(judge: Pick<Judge, "problem" | "runner">): Promise<BuiltSubmission> {
  return buildSubmission(judge, referenceProgram(judge.problem), true);
}

export function referenceProgram(problem: Problem): Submission {
  const path = referencePath(problem);
  return { ...openProblemProgram(path, problem.languageSettings), label: basename(path) };
}

/** The program as `judgeCase` takes it, run by the launcher. Nothing can run if it, or the interactor, did not build. */
export function toRunnable(
  { problem, interactor }: Judge,
  builtSubmission: BuiltSubmission,
): RunnableProgram | BuildFailure {
  const { built, isReference } = builtSubmission;
  if (built.kind === "failure") return built;
  if (interactor?.kind === "failure") {
    const message: Message = { code: "checker-unbuilt", role: "interactor", detail: interactor.message };
    return { kind: "failure", verdict: "JE", message };
  }
  return {
    kind: "program",
    run: (data) => runCase(builtSubmission, built, data, problem.limits, interactor),
    diagnostics: built.language?.diagnostics,
    caution: built.caution,
    mustMatchExactly: isReference && problem.isCurated && !interactor,
  };
}

/** A time-out that the machine's load could explain counts only if it happens again with nothing else running. */
export async function runCase(
  builtSubmission: Pick<BuiltSubmission, "runner" | "provedSlow">,
  program: Program,
  data: CaseData<Uint8Array>,
  limits: Limits,
  interactor?: JudgingProgram,
): Promise<RunResult & ProgramRun> {
  const { runner } = builtSubmission;
  const request = toRequest(program.invoke(limits), data, limits);
  const runOnce = async (alone: boolean): Promise<RunResult & ProgramRun> => {
    const options = { secret: !data.visible, alone };
    if (!interactor) return runner.run(request, options);
    const conversation = await runner.converse(request, interactor.request(data), options);
    return { ...conversation.program, interaction: readInteraction(interactor, conversation, data) };
  };
  const first = await runOnce(false);
  if (!loadCouldExplain(first, builtSubmission.provedSlow)) return first;
  const second = await runOnce(true);
  builtSubmission.provedSlow ||= second.exceeded === first.exceeded;
  return second;
}

/** What the reference prints on a case, and why it fails if it does. */
export async function referenceOutput(
  { problem }: Judge,
  reference: BuiltSubmission,
  data: CaseData,
): Promise<{ output: Buffer; failure?: Message }> {
  const { built } = reference;
  if (built.kind === "failure") return { output: NO_INPUT, failure: built.message };
  const run = await runCase(reference, built, data, problem.limits);
  const { message } = decideVerdict(run, undefined, problem.limits, undefined, problem.ignoreExitStatus);
  if (problem.calls) return { output: Buffer.from(readCallRun(run, problem.calls).stdout), failure: message };
  // An answer written on Windows must serve on Linux too.
  const output = WINDOWS ? Buffer.from(run.stdout.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : run.stdout;
  return { output, failure: message };
}

function loadCouldExplain({ exceeded, queuedMs, wallMs }: RunResult, provedSlow: boolean): boolean {
  if (exceeded === "wall" && queuedMs !== null) return queuedMs > 0.1 * (wallMs ?? 0);
  // Other processes inflate even CPU time, through shared caches and hyper-threading. One run alone is proof enough for
  // a program: otherwise an endless loop would hold the whole machine once for every case.
  return (exceeded === "cpu" || exceeded === "wall") && !provedSlow;
}

/** The program's own files, without their neighbours such as the student's other exercises. */
export async function usedTexts({ source, language }: SourceSubmission, built: BuildResult): Promise<SourceTexts> {
  const named: SourceTexts = new Map(source.named.map((path) => [path, source.texts.get(path) ?? ""]));
  // Asking the toolchain may cost a run. There is no need if the language imports files by name, and the entry names none.
  const standsAlone = source.texts.size === 1 || (language.imports && named.size === 1);
  if (standsAlone || built.kind === "failure") return named;
  return (await built.used?.()) ?? named;
}
