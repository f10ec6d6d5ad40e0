import { basename } from "node:path";
import type { Confinement } from "../launch/confine.ts";
import type { Conversation, InteractiveRequest } from "../launch/converse.ts";
import type { Limits, RunResult } from "../launch/launch.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import type { Message } from "../message/message.ts";
import type { CaseData, Problem } from "../problem/model.ts";
import { referencePath } from "../problem/model.ts";
import { withheldFrom } from "../problem/secrets.ts";
import type { BuildRestrictions } from "../program/build.ts";
import { build } from "../program/build.ts";
import type { BuildResult, Program } from "../program/compile.ts";
import { openProblemProgram } from "../program/open.ts";
import type { Submission } from "../program/submission.ts";
import { WINDOWS } from "../system/paths.ts";
import type { Judge } from "./judge.ts";
import { decideVerdict } from "./verdict.ts";

/** A program before the judge. */
export interface BuiltSubmission {
  label: string;
  submission: Submission;
  built: BuildResult;
  runner: Runner;
  /** The problem's own program runs the `referenceOnly` cases too, and in a curated problem must match each golden byte for byte. */
  isReference: boolean;
  /** It has run out of time with the machine to itself. */
  provedSlow: boolean;
}

/** The facts of a program's run, with those of its conversation if it had one. */
export type Run = RunResult & { conversation?: Conversation };

export async function buildSubmission(
  submission: Submission,
  runner: Runner,
  isReference = false,
  terms: BuildRestrictions = {},
): Promise<BuiltSubmission> {
  return {
    label: submission.label,
    submission,
    built: await build(submission, runner, terms),
    runner,
    isReference,
    provedSlow: false,
  };
}

/** Builds a program, under the course's rules unless it is the reference, and lends it in a sandbox of its own, if one is asked for. */
export function withBuiltSubmission<T>(
  judge: Judge,
  submission: Submission,
  confinement: Confinement | undefined,
  use: (contestant: BuiltSubmission) => Promise<T>,
  isReference = false,
): Promise<T> {
  const terms = isReference ? {} : buildRestrictionsOf(judge.problem, submission);
  const admitted = async (runner: Runner): Promise<T> =>
    use(await buildSubmission(submission, runner, isReference, terms));
  return confinement ? judge.runner.withConfinement(confinement, admitted) : admitted(judge.runner);
}

/** What binds a student's program, and none of the problem's own. */
function buildRestrictionsOf(problem: Problem, submission: Submission): BuildRestrictions {
  const hasData = submission.kind === "source" && submission.data;
  return { rules: problem.languageSettings, isWithheld: hasData ? withheldFrom(submission.path, problem) : undefined };
}

export function buildReference({ problem, runner }: Judge): Promise<BuiltSubmission> {
  return buildSubmission(referenceProgram(problem), runner, true);
}

export function referenceProgram(problem: Problem): Submission {
  const path = referencePath(problem);
  return { ...openProblemProgram(path, problem.languageSettings), label: basename(path) };
}

/** A time-out that load could explain counts only if it happens again with nothing else running. */
export async function runCase(
  contestant: BuiltSubmission,
  program: Program,
  { input, args, visible, files }: Pick<CaseData, "input" | "args" | "visible" | "files">,
  limits: Limits,
  interactor?: InteractiveRequest,
): Promise<Run> {
  const { runner } = contestant;
  const invocation = program.invoke(limits);
  const command = [...invocation.command, ...args];
  const request = { ...invocation, command, files: new Map([...invocation.files, ...files]), input, limits };
  const run = async (alone: boolean): Promise<Run> => {
    const manner = { secret: !visible, alone };
    if (!interactor) return runner.run(request, manner);
    const conversation = await runner.converse(request, interactor, manner);
    return { ...conversation.program, conversation };
  };
  const facts = await run(false);
  if (!loadCouldExplain(facts, contestant)) return facts;
  const again = await run(true);
  contestant.provedSlow ||= again.exceeded === facts.exceeded;
  return again;
}

/** What the problem's own program prints on a case, or else why it fails. */
export async function referenceOutput(
  { problem }: Judge,
  reference: BuiltSubmission,
  data: CaseData,
): Promise<{ output: Buffer; failure?: Message }> {
  if (reference.built.kind === "failure") return { output: NO_INPUT, failure: reference.built.message };
  const facts = await runCase(reference, reference.built, data, problem.limits);
  const { message } = decideVerdict(facts, undefined, problem.limits, undefined, problem.ignoreExitStatus);
  // An answer written on Windows must serve on Linux too.
  const output = WINDOWS
    ? Buffer.from(facts.stdout.toString("latin1").replaceAll("\r\n", "\n"), "latin1")
    : facts.stdout;
  return { output, failure: message };
}

function loadCouldExplain({ exceeded, queuedMs, wallMs }: RunResult, { provedSlow }: BuiltSubmission): boolean {
  if (exceeded === "wall" && queuedMs !== null) return queuedMs > 0.1 * (wallMs ?? 0);
  // Neighbours inflate even CPU time, through shared caches and twin threads. One proof for each program is enough:
  // otherwise an endless loop would hold the whole machine once for every case.
  return (exceeded === "cpu" || exceeded === "wall") && !provedSlow;
}
