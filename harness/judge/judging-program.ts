// Building and running a problem's checker or interactor. protocol.ts says what it is given and how it answers.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { LanguageSettings } from "../language/settings.ts";
import type { Conversation } from "../launch/converse.ts";
import { type Invocation, type Limits, NO_INPUT, type RunRequest, type RunResult } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { quoted } from "../message/message.ts";
import type { CaseData, ExternalChecker, Interactor } from "../problem/model.ts";
import { CEILINGS } from "../problem/settings.ts";
import { build } from "../program/build.ts";
import type { BuildFailure, BuildResult } from "../program/compile.ts";
import { BUILD_LIMITS } from "../program/failure.ts";
import { openProblemProgram } from "../program/open.ts";
import { hashOf } from "../system/cache.ts";
import { filesUnder, isFile } from "../system/files.ts";
import { SYSTEM_PATH } from "../system/tools.ts";
import { asBuffer } from "../text/decode.ts";
import { areSameBytes, decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import type { Interaction } from "./case.ts";
import type { Checker, CheckResult } from "./checker.ts";
import { FEEDBACK_FOLDER, INTERACTOR_OUTPUT, layOutCase, type RunInput, readCheckResult } from "./protocol.ts";

export interface JudgingProgram {
  kind: "program";
  /** How to start the judging program on a case. A checker is given the output to judge; an interactor is not. */
  request(data: CaseData<Uint8Array>, output?: Uint8Array): RunRequest;
  readResult(run: RunResult, data: CaseData<Uint8Array>, output?: Uint8Array): CheckResult;
}

export const JUDGING_PROGRAM_LIMITS: Limits = { timeLimit: 10, memoryLimit: 1024, outputLimit: 8 };

export async function openJudgingProgram(
  judging: ExternalChecker | Interactor,
  languageSettings: LanguageSettings,
  runner: Runner,
): Promise<JudgingProgram | BuildFailure> {
  const { kind, protocol, path } = judging;
  const isScripted = protocol === "kattis" && ["build", "run"].some((name) => isFile(join(path, name)));
  const program = isScripted
    ? await buildScripted(path, runner)
    : await build(openProblemProgram(path, languageSettings), runner);
  if (program.kind === "failure") return program;
  // An interactor's output is the program's input, which may be as large as any case.
  const limits =
    kind === "interactor" ? { ...JUDGING_PROGRAM_LIMITS, outputLimit: CEILINGS.outputLimit } : JUDGING_PROGRAM_LIMITS;

  return {
    kind: "program",
    request(data, output) {
      const invocation = program.invoke(limits);
      // A data file must not replace one of the judging program's own files.
      const files = new Map([...asBuffers(data.files), ...invocation.files]);
      const request = toRequest({ ...invocation, files }, layOutCase(judging, data, output), limits);
      return { ...request, collect: FEEDBACK_FOLDER };
    },
    readResult: (run, data, output) => readCheckResult(judging, program.language, run, data, output),
  };
}

export async function openExternalChecker(
  judging: ExternalChecker,
  languageSettings: LanguageSettings,
  runner: Runner,
): Promise<Checker> {
  const checker = await openJudgingProgram(judging, languageSettings, runner);
  if (checker.kind === "failure") {
    return () => ({ fault: { code: "checker-unbuilt", role: "checker", detail: checker.message } });
  }
  // A checker that has hung on a right answer would hang on every case of every student, so it is not run again.
  let hung: CheckResult;
  return async (data, output) => {
    if (hung) return hung;
    const run = await runner.run(checker.request(data, output));
    const checkResult = checker.readResult(run, data, output);
    if (run.exceeded && areSameBytes(output, data.answer ?? NO_INPUT)) hung = checkResult;
    return checkResult;
  };
}

export function readInteraction(
  interactor: JudgingProgram,
  conversation: Conversation,
  data: CaseData<Uint8Array>,
): Interaction {
  const { first, bothWaiting, transcript } = conversation;
  const result = interactor.readResult(conversation.interactor, data);
  // As in Kattis, the interactor's failure outranks the way that the program ended. So does its rejection, if it ended first.
  const isFinal = result && ("fault" in result || (first === "interactor" && result.share === undefined));
  return {
    checkResult: result && { ...result, isFinal },
    output: conversation.interactor.collected.get(INTERACTOR_OUTPUT) ?? NO_INPUT,
    mayBeDeadlocked: bothWaiting !== false,
    transcript,
  };
}

/** The request that runs a built program on a case. */
export function toRequest(invocation: Invocation, { args, input, files }: RunInput, limits: Limits): RunRequest {
  return {
    ...invocation,
    command: [...invocation.command, ...args],
    files: new Map([...invocation.files, ...asBuffers(files)]),
    input: asBuffer(input),
    limits,
  };
}

function asBuffers(files: Map<string, Uint8Array>): [string, Buffer][] {
  return Array.from(files, ([name, bytes]) => [name, asBuffer(bytes)]);
}

/** A Kattis program may be a folder with a `build` script, a `run` script, or both. They get the user's own PATH and HOME. */
async function buildScripted(folder: string, runner: Runner): Promise<BuildResult> {
  let files = new Map(filesUnder(folder).map((name): [string, Buffer] => [name, readFileSync(join(folder, name))]));
  const PATH = [dirname(process.execPath), process.env.PATH, ...SYSTEM_PATH].join(delimiter);
  const environment = { env: { PATH, HOME: homedir(), LC_ALL: "C.UTF-8" }, mounts: [] };
  if (files.has("build")) {
    const request = {
      ...environment,
      command: ["./build"],
      files,
      input: NO_INPUT,
      limits: BUILD_LIMITS,
      collect: ".",
    };
    const { exitCode, fault, stderr, collected } = await runner.run(request);
    if (exitCode !== 0)
      return { kind: "failure", verdict: "JE", message: quoted(fault ?? excerpt(decodeOutput(stderr))) };
    files = collected;
  }
  return {
    kind: "program",
    invoke: () => ({ ...environment, command: ["./run"], files }),
    identity: () => hashOf(...[...files].flat()),
  };
}
