import { delimiter } from "node:path";
import { NO_SCAFFOLD, type Scaffold, type SourceTexts } from "../language/language.ts";
import { languagesOf } from "../language/languages.ts";
import { flagsFor, isAllowed, type LanguageSettings } from "../language/settings.ts";
import { type Runner, withRunner } from "../launch/runner.ts";
import { programEnvironment } from "./build-context.ts";
import type { CommandSubmission } from "./command.ts";
import { type BuildResult, compile, type Program } from "./compile.ts";
import { readData, type Withheld } from "./data.ts";
import { withoutReplaced } from "./include.ts";
import { fingerprintOf, type SourceSubmission, type Submission } from "./submission.ts";
import { type FailedSubmission, findToolchainFault } from "./toolchain-fault.ts";

/** What applies to a student's program, and not to a problem's own programs. */
export interface BuildRestrictions {
  languageSettings?: LanguageSettings;
  isWithheld?: Withheld;
}

/** Makes a submission ready to run. A failed build is `CE` only if the toolchain is not to blame, and `JE` otherwise. */
export async function build(
  submission: Submission,
  runner: Runner,
  { languageSettings = {}, isWithheld, scaffold }: BuildRestrictions & { scaffold?: Scaffold } = {},
): Promise<BuildResult> {
  if (submission.kind === "command" && scaffold?.calls) {
    return { kind: "failure", verdict: "JE", message: { code: "cannot-call" } };
  }
  if (submission.kind === "command") return withToolchainCheck(commandProgram(submission), { submission });
  const { language } = submission;
  if (!isAllowed(language, languageSettings)) {
    const allowed = languagesOf(languageSettings).flatMap((each) =>
      isAllowed(each, languageSettings) ? each.name : [],
    );
    return {
      kind: "failure",
      verdict: "CE",
      message: { code: "language-not-allowed", language: language.name, allowed },
    };
  }
  if (scaffold?.calls && !language.isCallable) {
    // A language without a sample is the teacher's own, so the student did right to use it.
    const verdict = language.sample ? "CE" : "JE";
    return { kind: "failure", verdict, message: { code: "cannot-call", language: language.name } };
  }
  const compilerFlags = flagsFor(language, languageSettings);
  const data = submission.data && readData(submission.data, isWithheld);
  // What untrusted code builds is never stored. Nor is a build with libraries, since the cache would miss a change in them.
  const cached = runner.confinement === undefined && !submission.libraries;
  const built = await compile(submission, runner, { flags: compilerFlags, data, cached, scaffold });
  if (built.kind === "program") return withToolchainCheck(built, { submission, compilerFlags });
  const fault = await findToolchainFault({ submission, built, compilerFlags }, runner);
  return fault ? { kind: "failure", verdict: "JE", message: fault } : built;
}

/**
 * The files that a trusted program is made of, the entry first, without the neighbours that its toolchain did not take.
 * The result is undefined if only a build could tell, and the program does not build on this machine.
 */
export async function sourcesUsedBy(sent: SourceSubmission, scaffold = NO_SCAFFOLD): Promise<SourceTexts | undefined> {
  const submission = withoutReplaced(sent, scaffold);
  const used = await withRunner(1, async (runner) => {
    const built = await build(submission, runner, { scaffold });
    return built.kind === "program" ? built.used?.() : undefined;
  });
  const { entry, texts, named } = submission.source;
  return used ?? (named.length === 1 ? new Map([[entry, texts.get(entry) ?? ""]]) : undefined);
}

function commandProgram(submission: CommandSubmission): Program {
  const { command, mounts } = submission;
  const env = programEnvironment((process.env.PATH ?? "").split(delimiter));
  return {
    kind: "program",
    invoke: () => ({ command, mounts, env, files: new Map() }),
    identity: () => fingerprintOf(submission),
  };
}

function withToolchainCheck(built: Program, origin: Pick<FailedSubmission, "submission" | "compilerFlags">): Program {
  return {
    ...built,
    findToolchainFault: (runner, cases) => findToolchainFault({ ...origin, built, cases }, runner),
  };
}
