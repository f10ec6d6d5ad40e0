import { findPitfall } from "../language/diagnostics/built-in.ts";
import type { Diagnostics } from "../language/diagnostics/diagnostics.ts";
import type { Limits, RunResult } from "../launch/launch.ts";
import { wallSeconds } from "../launch/time-limits.ts";
import type { Message } from "../message/message.ts";
import { quoted } from "../message/message.ts";
import { cleanToolOutput } from "../text/output.ts";
import { shorten, visible } from "../text/visible.ts";
import type { Rejection, Verdict } from "./result.ts";

/** What became of an output: accepted, rejected, or not judged because the checker failed. */
export type CheckResult = undefined | ((Rejection | { fault: Message }) & Precedence);

interface Precedence {
  /** It stands whatever the program went on to do: an interactor failed, or rejected the program before that ended. */
  isFinal?: boolean;
}

export interface Decision extends Partial<Rejection> {
  verdict: Verdict;
}

/** The verdict of one run. The order of the tests is the priority of the verdicts; CE comes before any run. */
export function decideVerdict(
  facts: RunResult,
  review: CheckResult,
  limits: Limits,
  diagnostics?: Diagnostics,
  ignoreStatus = false,
): Decision {
  const { fault, exceeded, exitCode, signal, cpuMs } = facts;
  const crashed = ignoreStatus ? exitCode === null : exitCode !== 0;
  const stderr = exitCode !== 0 ? cleanToolOutput(facts.stderr) : "";
  if (fault !== null) return { verdict: "JE", message: quoted(visible(fault)) };
  // A checker may stumble on what a crash left behind. The verdict does not need it then.
  if (review && "fault" in review && (review.isFinal || !crashed)) return { verdict: "JE", message: review.fault };
  const wrong =
    review && "message" in review ? { message: review.message, hint: review.hint, share: review.share } : undefined;
  if (review?.isFinal) return { verdict: "WA", ...wrong };
  if (exceeded === "output") return { verdict: "OLE", message: { code: "output-limit", mb: limits.outputLimit } };
  if (exceeded === "memory" || diagnostics?.outOfMemory?.test(stderr)) {
    return { verdict: "MLE", message: { code: "memory-limit", mb: limits.memoryLimit } };
  }
  if (exceeded === "cpu") return { verdict: "TLE", message: { code: "cpu-limit", seconds: limits.timeLimit } };
  if (exceeded === "wall") {
    if (cpuMs === null) return { verdict: "TLE", message: { code: "clock-limit", seconds: limits.timeLimit, cpuMs } };
    return {
      verdict: "TLE",
      message: { code: "clock-limit", seconds: wallSeconds(limits), cpuMs },
      hint: { code: "waits" },
    };
  }
  if (facts.killedParent) return { verdict: "RTE", message: { code: "killed-parent" } };
  if (crashed) {
    const message: Message = { code: "crash", signal, status: exitCode, errorLine: errorLine(stderr) };
    return {
      verdict: "RTE",
      message,
      hint: signal ? findPitfall(stderr, diagnostics) : statusHint(stderr, review, diagnostics),
    };
  }
  return wrong ? { verdict: "WA", ...wrong } : { verdict: "AC" };
}

/** For a program that ended by itself, with a status other than 0. */
function statusHint(stderr: string, review: CheckResult, diagnostics?: Diagnostics): Message | undefined {
  const advice: Message | undefined = stderr ? findPitfall(stderr, diagnostics) : { code: "return-zero" };
  if (!review) return { code: "exit-status", advice };
  return stderr || "fault" in review ? findPitfall(stderr, diagnostics) : { code: "status-and-output", advice };
}

/** A judge error outranks all; otherwise the first case that was not accepted gives the verdict. */
export function overallVerdict(verdicts: Verdict[]): Verdict {
  return verdicts.includes("JE") ? "JE" : (verdicts.find((verdict) => verdict !== "AC") ?? "AC");
}

/** The line of a traceback that names the error. Python puts it last; Java and Node put it before the stack. */
function errorLine(stderr: string): string | undefined {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() !== "");
  const line = lines.findLast((each) => /^\S/.test(each) && /Error\b|Exception\b/.test(each)) ?? lines.at(-1);
  return line && visible(shorten(line.trim(), 200));
}
