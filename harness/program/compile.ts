import { resolve } from "node:path";
import {
  type BuildAttempt,
  type BuildContext,
  type Language,
  NO_SCAFFOLD,
  type Scaffold,
  type SourceTexts,
  succeeded,
} from "../language/language.ts";
import type { Invocation, Limits, RunResult } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import type { Message } from "../message/message.ts";
import { hashOf } from "../system/cache.ts";
import type { Files } from "../system/files.ts";
import { asFiles, openBuildContext, surroundingsOf, toolchainIdentity, toolchainOf } from "./build-context.ts";
import { withData } from "./data.ts";
import { buildFailureOf } from "./failure.ts";
import { buildWithIncluded } from "./include.ts";
import { withLibraries } from "./libraries.ts";
import type { RootedSourceSet } from "./neighbours.ts";
import { type SourceSubmission, startFolders } from "./submission.ts";

export type BuildResult = Program | BuildFailure;

/** A submission that is built and ready to run. */
export interface Program {
  kind: "program";
  invoke(limits: Limits): Invocation;
  /** A hash of the program's command, files and toolchain. */
  identity(): string;
  /**
   * The submission's own source files that the toolchain took, the entry first, and none of the scaffold's. This may run
   * a tool, so ask while the runner is open.
   */
  used?(): Promise<SourceTexts>;
  /** The place on the disk of every file that the toolchain took. For C and C++ this has the system's headers too. */
  pathsRead?(): Promise<string[]>;
  /** For a program that has crashed on every case: why no program could have run in its place. */
  findToolchainFault?(runner: Runner, cases: TrialCases): Promise<Message | undefined>;
  language?: Language;
  /** A hint to give if the program crashes or passes a limit. */
  caution?: Message;
}

export interface BuildFailure {
  kind: "failure";
  verdict: "CE" | "JE";
  message: Message;
  hint?: Message;
  /** The run of the tool that failed, if the build got that far. */
  step?: RunResult;
}

/** A toolchain is tried on a real case, since a teacher's `run` command may need the case's input or files. */
export interface TrialCases {
  tried: TrialCase;
  /** What a broken tool prints on this case is shown to the student, so it is never a hidden one. */
  quoted: TrialCase;
}

export interface TrialCase {
  input: Buffer;
  args: string[];
  files: Files;
}

export interface CompileOptions {
  /** Compiler flags to use in place of the language's defaults. */
  flags?: string[];
  /** Whether to reuse and store the results of the build's steps. */
  cached?: boolean;
  /** The submission's own data files, which are put beside the program. */
  data?: Files;
  scaffold?: Scaffold;
}

export const TRIAL_LIMITS: Limits = { timeLimit: 10, memoryLimit: 256, outputLimit: 1 };

/** Runs a language's build. Any step that fails gives `CE` here: `build` goes on to ask whether a tool is to blame. */
export async function compile(
  submission: SourceSubmission,
  runner: Runner,
  { flags, cached = false, data = new Map(), scaffold = NO_SCAFFOLD }: CompileOptions = {},
): Promise<BuildResult> {
  const { language } = submission;
  const { name, install } = language;
  const installed = await toolchainOf(language);
  if (!installed) return { kind: "failure", verdict: "JE", message: { code: "no-toolchain", language: name, install } };
  const tools = withLibraries(installed, submission.libraries);
  const context = { ...openBuildContext(tools, runner, cached), flags, scaffold };
  const { source, attempt } = await buildWithEnoughFiles(submission, context);
  const { outcome, command } = attempt;
  if (!succeeded(outcome)) return { ...buildFailureOf(outcome, language.diagnostics), step: outcome };
  if (attempt.files.size === 0) return { kind: "failure", verdict: "CE", message: { code: "no-product" } };

  const files = withData(asFiles(attempt.files), data, startFolders(submission, source.root));
  const toolchain = await toolchainIdentity(language);
  const usedTexts = async (): Promise<SourceTexts> => {
    const paths = new Set([source.entry, ...(await attempt.used())]);
    return new Map([...source.texts].filter(([path]) => paths.has(path)));
  };
  const cautions = language.caution ? [...(await usedTexts()).values()].map(language.caution) : [];
  const { mounts, env } = surroundingsOf(tools);
  return {
    kind: "program",
    invoke: (limits) => ({ command: command(limits), files, env: { ...env, ...attempt.env }, mounts }),
    identity: () => hashOf(toolchain, ...command(TRIAL_LIMITS), ...[...files].flat()),
    used: usedTexts,
    pathsRead: async () => (await attempt.used()).map((path) => resolve(source.root, path)),
    language,
    caution: cautions.find(Boolean),
  };
}

/** Builds from the entry's own folder, and then from each folder above it for as long as the toolchain misses a file. */
async function buildWithEnoughFiles(
  { language, source, sourceSets }: SourceSubmission,
  context: BuildContext,
): Promise<{ source: RootedSourceSet; attempt: BuildAttempt }> {
  let last = { source, attempt: await buildWithIncluded(language, source, context) };
  const [, ...largerSets] = last.attempt.isMissingFiles ? sourceSets() : [];
  for (const larger of largerSets) {
    if (last.attempt.isMissingFiles)
      last = { source: larger, attempt: await buildWithIncluded(language, larger, context) };
  }
  return last;
}
