// Judges a program on an exercise's visible cases and explains the result, with the code that `judge test` uses.
import type { CaseRun, DiagnosisContext, ProgramSource } from "../diagnose/findings/context.ts";
import { explainBuildFailure, findCauses, likeliest } from "../diagnose/findings/find.ts";
import { type CaseJudge, judgeCase, type RunnableProgram } from "../judge/case.ts";
import { type Checker, comparingChecker, functionChecker } from "../judge/checker.ts";
import { FEEDBACK_FOLDER, layOutCase, readCheckResult } from "../judge/protocol.ts";
import type { CaseResult, Verdict } from "../judge/result.ts";
import { overallVerdict } from "../judge/verdict.ts";
import { NO_SCAFFOLD, succeeded } from "../language/language.ts";
import type { Finding } from "../message/finding.ts";
import type { Message } from "../message/message.ts";
import type { Judging, ProblemFunction } from "../problem/model.ts";
import { BUILD_LIMITS, buildFailureOf, toolOutputOf } from "../program/failure.ts";
import { checkRules } from "../syntax/check.ts";
import { decodeFile } from "./files.ts";
import type { PracticeExercise, Sources } from "./model.ts";
import { PYTHON } from "./python.ts";
import type { Build, PageToolchain } from "./toolchain.ts";

export interface Check {
  /** Undefined while cases are still to be run. */
  verdict?: Verdict;
  /** Why the program was not built. */
  message?: Message;
  cases: CaseResult[];
  findings: Finding[];
  build: Build;
}

export interface CheckOptions {
  /** The `check` of the exercise's problem.ts. */
  checkFunction?: ProblemFunction<"check">["call"];
  /** Ends the check before its next run. */
  signal: AbortSignal;
  onProgress(soFar: Check): void;
}

/** A browser may be slower than the teacher's machine, so a program gets this many times the time limit. */
const TIME_ALLOWANCE = 2;

export async function checkProgram(
  toolchain: PageToolchain,
  exercise: PracticeExercise,
  sources: Sources,
  { checkFunction, signal, onProgress }: CheckOptions,
): Promise<Check> {
  const { diagnostics } = toolchain;
  const { limits } = exercise;
  const source: ProgramSource = { diagnostics, entry: sources.entry, fileSets: () => [sources.texts] };
  const build = await toolchain.build(sources, exercise);
  if (build.outcome.fault) throw new Error(build.outcome.fault);
  if (!succeeded(build.outcome)) {
    const failure = buildFailureOf(build.outcome, diagnostics);
    return { ...failure, cases: [], findings: explainBuildFailure(source, failure), build };
  }

  let allowance = TIME_ALLOWANCE;
  const program: RunnableProgram = {
    kind: "program",
    diagnostics,
    run: (data) => build.run(data, { limits: { ...limits, timeLimit: allowance * limits.timeLimit } }),
  };
  const judge = await openJudge(exercise, checkFunction);
  const caseRuns: CaseRun[] = [];
  const soFar: Check = { cases: [], findings: [], build };
  for (const data of exercise.cases) {
    signal.throwIfAborted();
    const judged = await judgeCase(judge, program, data);
    // An endless loop would otherwise take the allowance on every case.
    if (judged.result.verdict === "TLE") allowance = 1;
    caseRuns.push({ ...judged, read: () => data, isShown: true });
    soFar.cases.push(judged.result);
    onProgress(soFar);
  }

  const context: DiagnosisContext = {
    source,
    isInteractive: false,
    async instrument(instrumentation) {
      signal.throwIfAborted();
      const instrumented = await toolchain.build(sources, exercise, instrumentation);
      return succeeded(instrumented.outcome) ? instrumented : undefined;
    },
    compilerOutput: async (instrumentation) =>
      toolOutputOf((await toolchain.build(sources, exercise, instrumentation)).outcome),
  };
  const verdict = overallVerdict(soFar.cases.map((each) => each.verdict));
  const causes = verdict === "AC" || verdict === "JE" ? [] : likeliest(await findCauses(judge, context, caseRuns));
  return { ...soFar, verdict, findings: [...findBrokenRules(toolchain, exercise, sources), ...causes] };
}

function findBrokenRules({ grammar }: PageToolchain, exercise: PracticeExercise, { texts }: Sources): Finding[] {
  const { sourceRules = [], scaffold, cases } = exercise;
  if (sourceRules.length === 0) return [];
  const files = new Map(scaffold.include.map(({ name, text }) => [name, text]));
  const calls = scaffold.calls && cases.map(({ input }) => decodeFile(input));
  return checkRules(sourceRules, grammar, texts, { files, calls }).findings;
}

async function openJudge(exercise: PracticeExercise, call: CheckOptions["checkFunction"]): Promise<CaseJudge> {
  const { checker, comparison } = exercise;
  const judgeWith = (judging: Judging, check: Checker): CaseJudge => ({
    problem: { ...exercise, judging },
    check,
    onWindows: false,
    hash: (output) => output,
  });
  if (call) {
    return judgeWith({ kind: "function", part: "check", path: "", text: "", call }, functionChecker(call, decodeFile));
  }
  if (!checker) return judgeWith({ kind: "comparison" }, comparingChecker(comparison, false));

  const build = await PYTHON.build(checker, { scaffold: NO_SCAFFOLD, limits: BUILD_LIMITS });
  return judgeWith({ ...checker, path: checker.entry }, async (data, output) => {
    const laidOut = layOutCase(checker, data, output);
    const files = new Map([...data.files, ...laidOut.files]);
    const run = await build.run({ ...laidOut, files }, { collect: FEEDBACK_FOLDER });
    return readCheckResult(checker, { name: "Python", diagnostics: PYTHON.diagnostics }, run, data, output);
  });
}
