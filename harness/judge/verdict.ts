import { findPitfall, showsUncaughtException } from "../language/diagnostics/built-in.ts";
import type { Diagnostics } from "../language/diagnostics/diagnostics.ts";
import type { Limits, RunResult } from "../launch/launch.ts";
import { wallSeconds } from "../launch/time-limits.ts";
import { type Message, quoted } from "../message/message.ts";
import { cleanToolOutput, decodeOutput } from "../text/output.ts";
import { quotable, visible } from "../text/visible.ts";
import type { CheckResult } from "./checker.ts";
import type { Rejection, Verdict } from "./result.ts";

export interface Decision extends Partial<Rejection> {
  verdict: Verdict;
}

/** The verdict of one run. The order of the tests below is the priority of the verdicts; CE comes before any run. */
export function decideVerdict(
  run: RunResult<Uint8Array>,
  checkResult: CheckResult,
  limits: Limits,
  diagnostics?: Diagnostics,
  ignoreExitStatus = false,
  blameExceptions = false,
): Decision {
  const { fault, exceeded, exitCode, signal, cpuMs } = run;
  // Where the status is ignored, an uncaught exception fails no right output, but it may be blamed for a wrong one.
  const isCutShort = (): boolean =>
    blameExceptions &&
    checkResult !== undefined &&
    "message" in checkResult &&
    !checkResult.share &&
    showsUncaughtException(decodeOutput(run.stderr), diagnostics);
  const crashed = exitCode !== 0 && (!ignoreExitStatus || exitCode === null || isCutShort());
  const stderr = exitCode !== 0 ? cleanToolOutput(run.stderr) : "";
  if (fault !== null) return { verdict: "JE", message: quoted(visible(fault)) };
  // A checker may fail on the unfinished output of a program that crashed. The crash then gives the verdict.
  if (checkResult && "fault" in checkResult && (checkResult.isFinal || !crashed)) {
    return { verdict: "JE", message: checkResult.fault };
  }
  const wrongAnswer = checkResult && "message" in checkResult ? wrongAnswerOf(checkResult) : undefined;
  if (wrongAnswer && checkResult?.isFinal) return wrongAnswer;
  if (exceeded === "output") return { verdict: "OLE", message: { code: "output-limit", mb: limits.outputLimit } };
  if (exceeded === "memory" || diagnostics?.outOfMemory?.test(stderr)) {
    return { verdict: "MLE", message: { code: "memory-limit", mb: limits.memoryLimit } };
  }
  if (exceeded === "cpu") return { verdict: "TLE", message: { code: "cpu-limit", seconds: limits.timeLimit } };
  if (exceeded === "wall") {
    // Where CPU time cannot be measured, the time limit itself is a limit on the clock.
    if (cpuMs === null) return { verdict: "TLE", message: { code: "clock-limit", seconds: limits.timeLimit, cpuMs } };
    const message: Message = { code: "clock-limit", seconds: wallSeconds(limits), cpuMs };
    return { verdict: "TLE", message, hint: { code: "waits" } };
  }
  if (run.killedParent) return { verdict: "RTE", message: { code: "killed-parent" } };
  if (crashed) {
    const message: Message = { code: "crash", signal, status: exitCode, errorLine: findErrorLine(stderr) };
    const pitfall = findPitfall(stderr, diagnostics);
    return { verdict: "RTE", message, hint: signal ? pitfall : exitStatusHint(stderr, pitfall, checkResult) };
  }
  return wrongAnswer ?? { verdict: "AC" };
}

function wrongAnswerOf({ message, studentMessage, hint, share }: Rejection): Decision {
  return { verdict: "WA", message, studentMessage, hint, share };
}

/** The hint for a program that ended by itself, with a status other than 0. */
function exitStatusHint(stderr: string, pitfall: Message | undefined, checkResult: CheckResult): Message | undefined {
  const advice: Message | undefined = stderr ? pitfall : { code: "return-zero" };
  if (!checkResult) return { code: "exit-status", advice };
  return stderr || "fault" in checkResult ? pitfall : { code: "status-and-output", advice };
}

/** A judge error outranks all; otherwise the first case that was not accepted gives the verdict. */
export function overallVerdict(verdicts: Verdict[]): Verdict {
  return verdicts.includes("JE") ? "JE" : (verdicts.find((verdict) => verdict !== "AC") ?? "AC");
}

/** The line of a traceback that names the error. Python puts it last; Java and Node put it before the stack. */
function findErrorLine(stderr: string): string | undefined {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() !== "");
  const line = lines.findLast((each) => /^\S/.test(each) && /Error\b|Exception\b/.test(each)) ?? lines.at(-1);
  return line && quotable(line.trim());
}
