// Judging one case. This module starts no process: whoever calls it says how the program is run.

import type { Diagnostics } from "../language/diagnostics/diagnostics.ts";
import type { RunResult } from "../launch/launch.ts";
import type { Transcript, Turn } from "../launch/transcript.ts";
import { type Message, quoted } from "../message/message.ts";
import type { CaseData, Problem } from "../problem/model.ts";
import type { BuildFailure } from "../program/compile.ts";
import { cleanToolOutput, decodeOutput } from "../text/output.ts";
import { excerpt, visible } from "../text/visible.ts";
import { callChecker, crashSlipOf } from "./calls/check.ts";
import { type CallReport, readCallRun } from "./calls/report.ts";
import type { Checker, CheckResult } from "./checker.ts";
import { compare, normalise } from "./compare.ts";
import type { CaseResult, Evidence } from "./result.ts";
import { type Decision, decideVerdict } from "./verdict.ts";

/** What judging a case needs to know of the problem and of the machine. */
export interface CaseJudge {
  problem: Pick<Problem, "limits" | "comparison" | "judging" | "ignoreExitStatus" | "calls">;
  check: Checker;
  /** Whether programs run on Windows, where they write each "\n" as CRLF. */
  onWindows: boolean;
  /** Hashes a wrong output, so that programs that fail alike get the same `behaviour`. */
  hash(text: string): string;
  /** Whether to keep what an accepted run wrote to stderr. */
  keepsStderr?: boolean;
}

/** What judging a case needs of a program that has been built. */
export interface RunnableProgram {
  kind: "program";
  /** Runs the program under the problem's limits, and with its interactor if it has one. */
  run(data: CaseData<Uint8Array>): Promise<ProgramRun>;
  diagnostics?: Diagnostics;
  /** The hint to give if the program crashes or passes a limit, and no other hint fits. */
  caution?: Message;
  /** The output must equal the answer byte for byte, whatever else the problem would accept. */
  mustMatchExactly?: boolean;
}

export interface ProgramRun extends RunResult<Uint8Array> {
  interaction?: Interaction;
  /** In a function exercise, what the driver reported. `stdout` then holds just the text to compare with the answer. */
  call?: CallReport;
}

/** The interactor's side of a run. */
export interface Interaction {
  checkResult: CheckResult;
  /** What the interactor wrote for a checker to judge. */
  output: Uint8Array;
  /** The program and the interactor may have been waiting for each other. False only if we ruled that out. */
  mayBeDeadlocked: boolean;
  transcript: Transcript;
}

export interface JudgedCase {
  result: CaseResult;
  output: Uint8Array;
}

type Answer = Uint8Array | undefined;

const EVIDENCE_LINES = 20;
const MAX_SHORT_BYTES = 2000;

/**
 * Judges a program on one case. The case's files are first tidied to UTF-8 with LF. But a course may have made its
 * answers from the files as they were saved, so a program that fails gets those too, and passes if it is right on either.
 */
export async function judgeCase(
  judge: CaseJudge,
  program: RunnableProgram | BuildFailure,
  data: CaseData<Uint8Array>,
): Promise<JudgedCase> {
  const tidied = await judgeOneRun(judge, program, data, [data.answer]);
  if (!data.asSaved || program.kind === "failure") return tidied;
  if (tidied.result.verdict !== "AC" && tidied.result.verdict !== "JE") {
    const saved = { ...data, ...data.asSaved };
    const second = await judgeOneRun(judge, program, saved, [saved.answer, data.answer]);
    if (second.result.verdict === "AC") return { ...second, result: { ...second.result, inputForm: "as-saved" } };
  }
  return { ...tidied, result: { ...tidied.result, inputForm: "tidied" } };
}

/** The output may fit any of the answers. An answer is a `Promise` while the reference solution is still making it. */
export async function judgeOneRun(
  judge: CaseJudge,
  program: RunnableProgram | BuildFailure,
  data: CaseData<Uint8Array>,
  pendingAnswers: (Answer | Promise<Answer>)[],
): Promise<JudgedCase> {
  if (program.kind === "failure") return notRun(data, program);
  const { limits, comparison, ignoreExitStatus, calls } = judge.problem;
  const [launched, answers] = await Promise.all([program.run(data), Promise.all(pendingAnswers)]);
  const run: ProgramRun = calls ? readCallRun(launched, calls, answers[0]) : launched;
  const checkResult = run.interaction?.checkResult ?? (await checkOutput(judge, program, data, answers, run));
  // VPL's cases always ignore the exit status, but a wrong output after an uncaught exception is still RTE. Where a
  // teacher sets `ignoreExitStatus` it is WA, as stored gradings have it.
  const blameExceptions = comparison.mode === "vpl";
  const decision = decideVerdict(run, checkResult, limits, program.diagnostics, ignoreExitStatus, blameExceptions);

  const { name, group } = data;
  const { cpuMs, wallMs, memoryMb, stdout: output } = run;
  const { verdict } = decision;
  const behaviour = verdict === "WA" ? judge.hash(normalise(output, comparison, judge.onWindows)) : verdict;
  const measured = { name, group, visible: data.visible, verdict, cpuMs, wallMs, memoryMb, behaviour };
  if (verdict === "AC")
    return { result: judge.keepsStderr ? { ...measured, stderr: stderrExcerpt(run) } : measured, output };
  const hint = chooseHint(program, data, run, decision);
  const comparedAnswer = judge.problem.judging.kind === "comparison" ? answers[0] : undefined;
  const evidence = collectEvidence(data, run, decision, comparedAnswer);
  // Cloning copies the excerpts. V8 would otherwise keep each whole output in memory behind its slices.
  return { result: structuredClone({ ...measured, ...decision, hint, evidence }), output };
}

function notRun({ name, group, visible }: CaseData<Uint8Array>, { verdict, message, hint }: BuildFailure): JudgedCase {
  const unmeasured = { cpuMs: null, wallMs: null, memoryMb: null };
  const result = { name, group, visible, verdict, message, hint, ...unmeasured, behaviour: verdict };
  return { result, output: new Uint8Array() };
}

/** What is wrong with the output, if anything. A run that was stopped or killed fails anyway, and is not checked. */
async function checkOutput(
  judge: CaseJudge,
  { mustMatchExactly }: RunnableProgram,
  data: CaseData<Uint8Array>,
  answers: Answer[],
  run: ProgramRun,
): Promise<CheckResult> {
  if (run.exceeded !== null || run.exitCode === null) return undefined;
  const output = run.interaction?.output ?? run.stdout;
  const check = run.call ? callChecker(run.call, judge.problem, judge.check) : judge.check;
  let checkResult: CheckResult;
  for (const answer of answers) {
    const byteDifference =
      mustMatchExactly && answer ? compare(answer, output, { mode: "exact" }, judge.onWindows) : undefined;
    checkResult = byteDifference ?? (await check({ ...data, answer }, output));
    if (!checkResult) break;
  }
  return checkResult;
}

function chooseHint(
  program: RunnableProgram,
  { failMessage }: CaseData<Uint8Array>,
  run: ProgramRun,
  { verdict, hint }: Decision,
): Message | undefined {
  if (verdict === "WA" && failMessage) return quoted(visible(failMessage));
  if (verdict === "TLE" && run.interaction?.mayBeDeadlocked)
    return { code: "flush", idiom: program.diagnostics?.flush };
  const slip = verdict === "RTE" && run.call && crashSlipOf(run.call);
  if (slip) return slip;
  return hint ?? (["RTE", "TLE", "MLE", "OLE"].includes(verdict) ? program.caution : undefined);
}

/** `answer` is given only if outputs are compared with it. A checker may accept outputs that look nothing like it. */
function collectEvidence(
  { input, args }: CaseData<Uint8Array>,
  run: ProgramRun,
  decision: Decision,
  answer: Answer,
): Evidence {
  const { verdict, message, hint } = decision;
  const firstLines = (bytes: Uint8Array): string => excerpt(decodeOutput(bytes.subarray(0, 1 << 20)), EVIDENCE_LINES);
  const evidence = { input: firstLines(input), args, stderr: stderrExcerpt(run) };
  if (run.interaction) return { ...evidence, conversation: formatTranscript(run.interaction.transcript) };
  if (message?.code === "wrong-value") {
    const printed = run.call?.mode === "value" && run.call.steps.map(({ output }) => output).join("");
    return { ...evidence, output: printed ? excerpt(printed, EVIDENCE_LINES) : undefined };
  }
  const showsOutput = verdict === "WA" ? message?.code !== "difference" : hint?.code === "status-and-output";
  // How much a stopped program has printed differs from run to run.
  const showsBoth = answer && run.exceeded === null && isShort(answer);
  return {
    ...evidence,
    output: showsOutput ? firstLines(run.stdout) : undefined,
    compared: showsBoth ? { answer: firstLines(answer), output: firstLines(run.stdout) } : undefined,
  };
}

export function stderrExcerpt({ stderr }: ProgramRun): string {
  return excerpt(cleanToolOutput(stderr), 5, 8);
}

function isShort(text: Uint8Array): boolean {
  return text.length <= MAX_SHORT_BYTES && decodeOutput(text).trimEnd().split("\n").length <= EVIDENCE_LINES;
}

/** As in a Kattis .interaction file, the program's lines start with ">" and the interactor's with "<". */
function formatTranscript({ start, omittedBytes, end }: Transcript): string {
  const formatTurn = ({ speaker, bytes }: Turn): string =>
    decodeOutput(bytes)
      .replace(/\r?\n$/, "")
      .replace(/^/gm, speaker === "program" ? "> " : "< ");
  const gap = omittedBytes > 0 ? ["…"] : [];
  return excerpt([...start.map(formatTurn), ...gap, ...end.map(formatTurn)].join("\n"), 10, 10);
}
