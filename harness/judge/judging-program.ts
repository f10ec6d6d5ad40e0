// A checker or an interactor: a program of the problem's own, which answers in testlib's or in Kattis's protocol.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { showsUncaughtException } from "../language/diagnostics/built-in.ts";
import type { LanguageSettings } from "../language/settings.ts";
import type { Limits, RunRequest, RunResult } from "../launch/launch.ts";
import { NO_INPUT } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import { quoted } from "../message/message.ts";
import type { CaseData, ExternalChecker, Interactor } from "../problem/model.ts";
import { CEILINGS } from "../problem/settings.ts";
import { build } from "../program/build.ts";
import { BUILD_LIMITS } from "../program/build-context.ts";
import type { BuildFailure, BuildResult } from "../program/compile.ts";
import { openProblemProgram } from "../program/open.ts";
import { hashOf } from "../system/cache.ts";
import { filesUnder, isFile } from "../system/files.ts";
import { SYSTEM_PATH } from "../system/tools.ts";
import { decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import { kattisPoints, reviewOfPoints, testlibPoints } from "./points.ts";
import type { CheckResult } from "./verdict.ts";

export interface JudgingProgram {
  kind: "program";
  /** How to start it on a case. A checker is given the output to judge; an interactor is not. */
  request(data: CaseData, output?: Buffer): RunRequest;
  interpret(facts: RunResult, data: CaseData): CheckResult;
}

/** What a testlib interactor wrote for a checker to judge. */
export const INTERACTOR_OUTPUT = "feedback/output";

export const JUDGING_PROGRAM_LIMITS: Limits = { timeLimit: 10, memoryLimit: 1024, outputLimit: 8 };
const MESSAGE = "feedback/judgemessage.txt";

export async function openJudgingProgram(
  own: ExternalChecker | Interactor,
  rules: LanguageSettings,
  runner: Runner,
): Promise<JudgingProgram | BuildFailure> {
  const { kind, protocol, path, fullPoints = 1 } = own;
  const scripted = protocol === "kattis" && ["build", "run"].some((name) => isFile(join(path, name)));
  const program = scripted ? await buildScripted(path, runner) : await build(openProblemProgram(path, rules), runner);
  if (program.kind === "failure") return program;
  const { invoke, language } = program;
  // An interactor's output is the program's input, which may be as large as any case.
  const limits =
    kind === "interactor" ? { ...JUDGING_PROGRAM_LIMITS, outputLimit: CEILINGS.outputLimit } : JUDGING_PROGRAM_LIMITS;

  function request(
    { input, answer = NO_INPUT, checkerArgs = [], files: data }: CaseData,
    output = NO_INPUT,
  ): RunRequest {
    const { command, ...invocation } = invoke(limits);
    const files = new Map([
      ...data,
      ...invocation.files,
      ["case.in", input],
      ["case.ans", answer],
      [MESSAGE, NO_INPUT],
    ]);
    const common = { ...invocation, files, limits, collect: "feedback" };
    if (protocol === "kattis") {
      return { ...common, command: [...command, "case.in", "case.ans", "feedback/", ...checkerArgs], input: output };
    }
    const outputFile = kind === "interactor" ? INTERACTOR_OUTPUT : "case.out";
    files.set(outputFile, output);
    return { ...common, command: [...command, "case.in", outputFile, "case.ans"], input: NO_INPUT };
  }

  function interpret(facts: RunResult, { worth }: CaseData): CheckResult {
    const { exitCode, signal, exceeded, fault, stderr, stdout, collected } = facts;
    if (fault) return { fault: { code: "checker-error", role: kind, detail: fault } };
    if (exceeded) return { fault: { code: "checker-stopped", role: kind, limit: exceeded } };
    const channels = [collected.get(MESSAGE), stderr, kind === "checker" ? stdout : undefined];
    const explanation = channels.find((bytes) => bytes?.length) ?? NO_INPUT;
    const said = excerpt(decodeOutput(explanation).trim(), 2, 2).replaceAll("\n", " | ");
    const points = protocol === "testlib" ? testlibPoints(facts, fullPoints) : kattisPoints(facts, worth);
    if (points) return reviewOfPoints(points, said);
    const [accepts, rejects] = protocol === "kattis" ? [42, [43]] : [0, [1, 2, 4, 8]];
    if (exitCode === accepts) return undefined;
    // In several languages an uncaught exception gives status 1, which is also testlib's "wrong answer".
    const uncaught = showsUncaughtException(stderr.toString(), language?.diagnostics);
    if (rejects.includes(exitCode ?? -1) && !uncaught)
      return { message: said ? quoted(said) : { code: "rejected", role: kind } };
    return { fault: { code: "checker-failed", role: kind, language: language?.name, signal, status: exitCode, said } };
  }

  return { kind: "program", request, interpret };
}

/** A Kattis program may be a folder with a `build` script, a `run` script, or both. Its tools are the user's own, found from the user's home. */
async function buildScripted(folder: string, runner: Runner): Promise<BuildResult> {
  let files = new Map(filesUnder(folder).map((name): [string, Buffer] => [name, readFileSync(join(folder, name))]));
  const PATH = [dirname(process.execPath), process.env.PATH, ...SYSTEM_PATH].join(delimiter);
  const setting = { env: { PATH, HOME: homedir(), LC_ALL: "C.UTF-8" }, mounts: [] };
  if (files.has("build")) {
    const request = { ...setting, command: ["./build"], files, input: NO_INPUT, limits: BUILD_LIMITS, collect: "." };
    const { exitCode, fault, stderr, collected } = await runner.run(request);
    if (exitCode !== 0)
      return { kind: "failure", verdict: "JE", message: quoted(fault ?? excerpt(decodeOutput(stderr))) };
    files = collected;
  }
  return {
    kind: "program",
    invoke: () => ({ ...setting, command: ["./run"], files }),
    identity: () => hashOf(...[...files].flat()),
  };
}
