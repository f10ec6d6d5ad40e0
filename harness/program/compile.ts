import { posix } from "node:path";
import {
  type BuildAttempt,
  type BuildContext,
  type Language,
  type SourceTexts,
  succeeded,
} from "../language/language.ts";
import type { Invocation, Limits } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import type { Message } from "../message/message.ts";
import { hashOf } from "../system/cache.ts";
import type { Files } from "../system/files.ts";
import { TRIAL_LIMITS } from "./blank.ts";
import { asFiles, openBuildContext, settingOf, toolchainIdentity, toolchainOf } from "./build-context.ts";
import { withData } from "./data.ts";
import { type BuildFailure, failureOf } from "./failure.ts";
import type { Offer } from "./neighbours.ts";
import type { SourceSubmission } from "./submission.ts";

export type BuildResult = Program | BuildFailure;

/** A submission that is built and ready to run. */
export interface Program {
  kind: "program";
  invoke(limits: Limits): Invocation;
  /** A hash of all that it runs. */
  identity(): string;
  /** The source files that the toolchain took, the entry first. It may run a tool, so ask while the runner is open. */
  used?(): Promise<SourceTexts>;
  /** To ask when it has crashed on every case: why no program could have run in its place. */
  findToolchainFault?(runner: Runner): Promise<Message | undefined>;
  language?: Language;
  /** A hint, should it crash or pass a limit. */
  caution?: Message;
}

export interface CompileOptions {
  /** In place of the language's own. */
  flags?: string[];
  cached?: boolean;
  data?: Files;
}

/** Builds a source, and takes the toolchain's word for it. */
export async function compile(
  submission: SourceSubmission,
  runner: Runner,
  { flags, cached = false, data = new Map() }: CompileOptions = {},
): Promise<BuildResult> {
  const { language } = submission;
  const { name, install } = language;
  const tools = await toolchainOf(language);
  if (!tools) return { kind: "failure", verdict: "JE", message: { code: "no-toolchain", language: name, install } };
  const { source, attempt } = await widen(submission, { ...openBuildContext(tools, runner, cached), flags });
  const { outcome, command } = attempt;
  if (!succeeded(outcome)) return failureOf(language, outcome, runner.confinement?.kind === "sandbox");
  if (attempt.files.size === 0) return { kind: "failure", verdict: "CE", message: { code: "no-product" } };
  const starts = [posix.dirname(submission.path), source.root, submission.data?.folder ?? source.root];
  const files = withData(asFiles(attempt.files), data, starts);
  const toolchain = await toolchainIdentity(language);
  const usedTexts = async (): Promise<SourceTexts> => {
    const paths = new Set([source.entry, ...(await attempt.used())]);
    return new Map([...source.texts].filter(([path]) => paths.has(path)));
  };
  const cautious = language.caution ? [...(await usedTexts()).values()] : [];
  const { mounts, env } = settingOf(tools);
  return {
    kind: "program",
    invoke: (limits) => ({ command: command(limits), files, env, mounts }),
    identity: () => hashOf(toolchain, ...command(TRIAL_LIMITS), ...[...files].flat()),
    used: usedTexts,
    language,
    caution: cautious.map((text) => language.caution?.(text)).find(Boolean),
  };
}

/** Offers more files for as long as the toolchain misses some. */
async function widen(
  { language, source, offers }: SourceSubmission,
  workshop: BuildContext,
): Promise<{ source: Offer; attempt: BuildAttempt }> {
  let last = { source, attempt: await language.build(source, workshop) };
  const [, ...wider] = last.attempt.wanting ? offers() : [];
  for (const offer of wider) {
    if (last.attempt.wanting) last = { source: offer, attempt: await language.build(offer, workshop) };
  }
  return last;
}
