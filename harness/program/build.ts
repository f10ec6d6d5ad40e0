import { delimiter } from "node:path";
import { flagsFor, isAllowed, type LanguageSettings, languagesOf } from "../language/settings.ts";
import type { Runner } from "../launch/runner.ts";
import { sandboxFault } from "./blank.ts";
import { environment } from "./build-context.ts";
import type { CommandSubmission } from "./command.ts";
import { type BuildResult, compile, type Program } from "./compile.ts";
import { readData, type Withheld } from "./data.ts";
import { runtimeFault, toolchainFault } from "./proof.ts";
import { fingerprintOf, type Submission } from "./submission.ts";

/** What binds a contestant, and not a problem's own programs. */
export interface BuildRestrictions {
  rules?: LanguageSettings;
  isWithheld?: Withheld;
}

export async function build(
  submission: Submission,
  runner: Runner,
  { rules = {}, isWithheld }: BuildRestrictions = {},
): Promise<BuildResult> {
  if (submission.kind === "command") return commandProgram(submission);
  const { language } = submission;
  if (!isAllowed(language, rules)) {
    const allowed = languagesOf(rules).flatMap((each) => (isAllowed(each, rules) ? each.name : []));
    return {
      kind: "failure",
      verdict: "CE",
      message: { code: "language-not-allowed", language: language.name, allowed },
    };
  }
  const flags = flagsFor(language, rules);
  const data = submission.data && readData(submission.data, isWithheld);
  // What untrusted code builds is never stored.
  const built = await compile(submission, runner, { flags, data, cached: runner.confinement === undefined });
  if (built.kind === "program") {
    const excuse: Program["findToolchainFault"] = (judging) =>
      language.sample ? toolchainFault(language, judging, flags) : runtimeFault(built, submission, judging);
    return { ...built, findToolchainFault: excuse };
  }
  const fault = built.verdict === "CE" && (await toolchainFault(language, runner, flags));
  return fault ? { kind: "failure", verdict: "JE", message: fault } : built;
}

function commandProgram(submission: CommandSubmission): Program {
  const { command, mounts, paths } = submission;
  const invocation = { command, mounts, env: environment((process.env.PATH ?? "").split(delimiter)), files: new Map() };
  return {
    kind: "program",
    invoke: () => invocation,
    identity: () => fingerprintOf(submission),
    findToolchainFault: (runner) => sandboxFault(invocation, paths.slice(1), runner),
  };
}
