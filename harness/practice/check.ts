// Judges a program on an exercise's visible cases and explains the result, with the code that `judge test` uses.
import type { CaseRun, DiagnosisContext, ProgramSource } from "../diagnose/findings/context.ts";
import { explainBuildFailure, findCauses, likeliest } from "../diagnose/findings/find.ts";
import { isUnstable, withInstability } from "../diagnose/findings/unstable.ts";
import { type CaseJudge, judgeCase, type RunnableProgram } from "../judge/case.ts";
import { type Checker, comparingChecker, functionChecker } from "../judge/checker.ts";
import { FEEDBACK_FOLDER, layOutCase, readCheckResult } from "../judge/protocol.ts";
import { asStudentSees, type CaseResult, type Verdict } from "../judge/result.ts";
import { acceptFullGroups } from "../judge/score.ts";
import { overallVerdict } from "../judge/verdict.ts";
import { NO_SCAFFOLD, succeeded } from "../language/language.ts";
import type { Message } from "../message/message.ts";
import type { Judging, ProblemFunction } from "../problem/model.ts";
import { BUILD_LIMITS, buildFailureOf, toolOutputOf } from "../program/failure.ts";
import { checkRules } from "../syntax/check.ts";
import type { RuleCheck } from "../syntax/rules.ts";
import { decodeFile, isImported } from "./files.ts";
import type { PracticeExercise, Sources } from "./model.ts";
import { PYTHON } from "./python.ts";
import { type Build, buildSolution, ownFiles, type PageToolchain } from "./toolchain.ts";

export interface PracticeResult extends RuleCheck {
  /** Undefined while cases are still to be run. */
  verdict?: Verdict;
  /** Why the program was not built. */
  message?: Message;
  /** The cases are run in order, up to the first that runs out of time. */
  cases: CaseResult[];
  build: Build;
}

export interface CheckOptions {
  /** The `check` of the exercise's problem.ts. */
  checkFunction?: ProblemFunction<"check">["call"];
  /** Ends the check before its next run. */
  signal: AbortSignal;
  onProgress(soFar: PracticeResult): void;
}

/** A browser may be slower than the teacher's machine, so a program gets this many times the time limit. */
const TIME_ALLOWANCE = 2;

export async function checkProgram(
  toolchain: PageToolchain,
  exercise: PracticeExercise,
  sources: Sources,
  { checkFunction, signal, onProgress }: CheckOptions,
): Promise<PracticeResult> {
  const { diagnostics } = toolchain;
  const { limits } = exercise;
  const own = ownFiles(toolchain, exercise, sources);
  const source: ProgramSource = { diagnostics, entry: own.entry, fileSets: () => [own.texts] };
  const build = await buildSolution(toolchain, exercise, sources);
  if (build.outcome.fault) throw new Error(build.outcome.fault);
  if (!succeeded(build.outcome)) {
    const failure = buildFailureOf(build.outcome, diagnostics);
    return { ...failure, cases: [], findings: explainBuildFailure(source, failure), build };
  }

  const program: RunnableProgram = {
    kind: "program",
    diagnostics,
    run(data) {
      signal.throwIfAborted();
      return build.run(data, { limits: { ...limits, timeLimit: TIME_ALLOWANCE * limits.timeLimit } });
    },
  };
  const judge = await openJudge(exercise, checkFunction);
  const caseRuns: CaseRun[] = [];
  const soFar: PracticeResult = { cases: [], findings: [], build };
  for (const data of exercise.cases) {
    const judged = await judgeCase(judge, program, data);
    caseRuns.push({ ...judged, read: () => data, isShown: true });
    soFar.cases.push(asStudentSees(judged.result));
    // An endless loop would keep the student waiting for the time limit on every case.
    if (judged.result.verdict === "TLE") break;
    onProgress(soFar);
  }

  const context: DiagnosisContext = {
    source,
    isInteractive: false,
    async instrument(instrumentation) {
      signal.throwIfAborted();
      const instrumented = await buildSolution(toolchain, exercise, sources, instrumentation);
      return succeeded(instrumented.outcome) ? instrumented : undefined;
    },
    compilerOutput: async (instrumentation) =>
      toolOutputOf((await buildSolution(toolchain, exercise, sources, instrumentation)).outcome),
  };
  const cases = acceptFullGroups(soFar.cases);
  const verdict = overallVerdict(cases.map((each) => each.verdict));
  const { findings: brokenRules, doubt } = checkSource(toolchain, exercise, own, build);
  const judged = { build, verdict, cases, doubt, findings: brokenRules };
  if (verdict === "AC" || verdict === "JE") return judged;
  const causes = await findCauses(judge, context, caseRuns);
  const unstable = await isUnstable(judge, program, caseRuns);
  return { ...judged, findings: [...brokenRules, ...likeliest(unstable ? withInstability(causes) : causes)] };
}

function checkSource(
  { grammar }: PageToolchain,
  exercise: PracticeExercise,
  { entry, texts }: Sources,
  build: Build,
): RuleCheck {
  const { sourceRules = [], scaffold, included, cases } = exercise;
  if (sourceRules.length === 0) return { findings: [] };
  const files = new Map(included.files.map(({ name, text }) => [name, text]));
  const calls = scaffold.calls && cases.map(({ input }) => decodeFile(input));
  // Where files are imported by name, one that nobody imports is no part of the program.
  const used = [...texts].filter(
    ([name]) => name === entry || (build.used?.includes(name) ?? isImported(name, new Map([...texts, ...files]))),
  );
  return checkRules(sourceRules, grammar, new Map(used), { files, calls });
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
