// Whether a tool, and not the program, is to blame for a failed build or for a crash on every case.
//
// A built-in language has a sample that is known to be right, so its tools are to blame if the sample fails too. The
// teacher's own languages and `--command` have no sample. Their tools are to blame if an empty program fails in the
// very same words.

import { basename, posix } from "node:path";
import { type Language, succeeded } from "../language/language.ts";
import { languagesOf } from "../language/languages.ts";
import { flagsFor, isAllowed, type LanguageSettings } from "../language/settings.ts";
import { EMPTY_RUN_RESULT, NO_INPUT, type RunResult } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { type Message, Refusal } from "../message/message.ts";
import { remember } from "../system/collections.ts";
import { joinWords } from "../system/command-line.ts";
import { isFolder } from "../system/files.ts";
import { toolchainOf } from "./build-context.ts";
import { type BuildResult, compile, TRIAL_LIMITS, type TrialCase, type TrialCases } from "./compile.ts";
import { describeFailure, toolOutputOf } from "./failure.ts";
import { fromText, type Submission } from "./submission.ts";

/** A submission that did not build, or that crashed on every case. */
export interface FailedSubmission {
  submission: Submission;
  built: BuildResult;
  compilerFlags?: string[];
  cases?: TrialCases;
}

const EMPTY_CASE: TrialCase = { input: NO_INPUT, args: [], files: new Map() };
const NO_CASES: TrialCases = { tried: EMPTY_CASE, quoted: EMPTY_CASE };
const DISK_FULL = /No space left on device|Disk quota exceeded/;
/** The exit statuses of a shell or a loader that cannot find or start something. */
const NOT_STARTED = [126, 127];
/** How linkers and compilers say that a program has no `main`, as in "undefined reference to `main'". */
const NO_MAIN =
  /(undefined|unresolved) (reference to|symbol:?|external symbol) \W?_?(Win)?main\b|"_main", referenced|\bmain\W? (function |method |is )?(not found|not defined|undeclared)/i;
const NONSENSE = ") this is not a program (\n";

const sampleFaults = new Map<string, Promise<Message | undefined>>();

/** Why no program could have worked in this one's place. Undefined means that the failure is the program's own. */
export async function findToolchainFault(
  { submission, built, compilerFlags, cases = NO_CASES }: FailedSubmission,
  runner: Runner,
): Promise<Message | undefined> {
  if (submission.kind === "source") {
    const { language } = submission;
    const machineFault = findMachineFault(language, built, runner);
    if (machineFault) return machineFault;
    if (language.sample) return findSampleFault(language, runner, compilerFlags);
  }
  // A --command runs as the user wrote it. Only the sandbox can break it, by hiding a file that it needs.
  if (submission.kind === "command" && !runner.confinement) return undefined;
  if (!(await inFreshLauncher(runner, (fresh) => failsOnAnyProgram(submission, built, cases.tried, fresh)))) {
    return undefined;
  }
  const failure = await inFreshLauncher(runner, (fresh) => lastStepOf(built, cases.quoted, fresh));
  const detail = describeFailure(failure);
  if (submission.kind === "source") return brokenToolchain(submission.language, detail);
  return { code: "command-confined", tool: basename(submission.command[0] ?? ""), detail };
}

/** Refuses settings that no program could meet here: flags that the compiler does not take, or a missing tool. */
export async function checkLanguageSettings(settings: LanguageSettings, runner: Runner): Promise<void> {
  for (const language of languagesOf(settings)) {
    if (!settings.languages?.[language.id] || !isAllowed(language, settings)) continue;
    const { name, install, sample } = language;
    const isInstalled = await toolchainOf(language);
    if (!isInstalled && !sample) throw new Refusal({ code: "no-toolchain", language: name, install });
    // A built-in language that this machine lacks matters only if somebody uses it.
    const fault = isInstalled && (await findSampleFault(language, runner, flagsFor(language, settings)));
    if (fault) throw new Refusal(fault);
  }
}

/** Why the language's sample does not build and print "ok". It is tried once for each set of flags and confinement. */
export function findSampleFault(language: Language, runner: Runner, flags?: string[]): Promise<Message | undefined> {
  const key = JSON.stringify([language.id, runner.confinement?.kind, flags]);
  return remember(sampleFaults, key, () => inFreshLauncher(runner, (fresh) => trySample(language, fresh, flags)));
}

async function trySample(language: Language, runner: Runner, flags?: string[]): Promise<Message | undefined> {
  if (!language.sample) return undefined;
  const built = await compile(fromText(`sample${language.extensions[0]}`, language.sample), runner, { flags });
  const machineFault = findMachineFault(language, built, runner);
  if (machineFault) return machineFault;
  const run = await lastStepOf(built, EMPTY_CASE, runner);
  if (built.kind === "program" && run.stdout.toString().trim() === "ok") return undefined;
  const detail = built.kind === "failure" ? built.message : describeFailure(run);
  if (!flags) return brokenToolchain(language, detail);
  const withDefaultFlags = await findSampleFault(language, runner);
  return withDefaultFlags ?? { code: "bad-flags", language: language.name, flags: joinWords(flags), detail };
}

/** A failed build that needs no trial: the tool is missing or did not start, or the build's files found no room. */
function findMachineFault(language: Language, built: BuildResult, runner: Runner): Message | undefined {
  if (built.kind === "program") return undefined;
  const { verdict, message, step } = built;
  if (verdict === "JE") return message;
  if (!step) return undefined;
  if (step.faultKind === "command") return brokenToolchain(language, message);
  // A sandbox has a disk of its own, which only the program can have filled.
  const isDiskFull = runner.confinement?.kind !== "sandbox" && DISK_FULL.test(toolOutputOf(step));
  return step.fault !== null || isDiskFull ? { code: "build-prevented", detail: message } : undefined;
}

/** For tools with no sample: whether the submission's failure has nothing to do with what its files hold. */
async function failsOnAnyProgram(
  submission: Submission,
  built: BuildResult,
  trialCase: TrialCase,
  runner: Runner,
): Promise<boolean> {
  const failure = await lastStepOf(built, trialCase, runner);
  if (succeeded(failure) || failure.exceeded) return false;
  if (NOT_STARTED.includes(failure.exitCode ?? 0)) return true;
  const output = toolOutputOf(failure);
  const failsAlike = async (text: string): Promise<boolean> => {
    const standIn = await buildStandIn(submission, built, text, runner);
    const run = standIn && (await lastStepOf(standIn, trialCase, runner));
    return run?.exitCode === failure.exitCode && toolOutputOf(run) === output;
  };
  if (output === "" || !(await failsAlike(""))) return false;
  // A working linker says the same of an empty program and of one with `int mian()`. So a missing main counts against
  // the tool only if the tool reports it for nonsense too, which shows that it never reads the program.
  return NO_MAIN.test(output) ? failsAlike(NONSENSE) : true;
}

/** The submission with `text` in place of its own. There is no stand-in for a submission that has no text to replace. */
async function buildStandIn(
  submission: Submission,
  built: BuildResult,
  text: string,
  runner: Runner,
): Promise<BuildResult | undefined> {
  if (submission.kind === "source") {
    const { source } = submission;
    if (!source.texts.get(source.entry)?.trim()) return undefined;
    return compile({ ...submission, source: { ...source, texts: new Map([[source.entry, text]]) } }, runner);
  }
  const [_tool, ...paths] = submission.paths;
  if (paths.length === 0 || built.kind === "failure") return undefined;
  const standInFor = (path: string): string => `./stand-in/${basename(path)}`;
  const fileFor = (path: string): string => posix.join(standInFor(path), isFolder(path) ? "file" : "");
  const command = submission.command.map((word) => (paths.includes(word) ? standInFor(word) : word));
  const files = new Map(paths.map((path) => [fileFor(path), Buffer.from(text)]));
  return { ...built, invoke: (limits) => ({ ...built.invoke(limits), command, files }) };
}

/** The step at which a build failed, or else a run of the program on the case. */
async function lastStepOf(built: BuildResult, { input, args, files }: TrialCase, runner: Runner): Promise<RunResult> {
  if (built.kind === "failure") return built.step ?? EMPTY_RUN_RESULT;
  const invocation = built.invoke(TRIAL_LIMITS);
  return runner.run({
    ...invocation,
    command: [...invocation.command, ...args],
    files: new Map([...invocation.files, ...files]),
    input,
    limits: TRIAL_LIMITS,
  });
}

/** A trial has a launcher of its own, since the program may have left its sandbox unusable. */
function inFreshLauncher<T>(runner: Runner, trial: (fresh: Runner) => Promise<T>): Promise<T> {
  return runner.withConfinement(runner.confinement, trial);
}

function brokenToolchain({ name, install }: Language, detail: Message): Message {
  return { code: "broken-toolchain", language: name, install, detail };
}
