// When a build has failed, and what is said of it. Free of Node.
import { findPitfall } from "../language/diagnostics/built-in.ts";
import type { Diagnostics } from "../language/diagnostics/diagnostics.ts";
import type { Limits, RunResult } from "../launch/launch.ts";
import { type Message, quoted } from "../message/message.ts";
import { cleanToolOutput, joinBytes } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import type { BuildFailure } from "./compile.ts";

/** The limits of each call of a tool. A build of many calls starts no new one once it has used three times as much CPU. */
export const BUILD_LIMITS: Limits = { timeLimit: 20, memoryLimit: 1024, outputLimit: 1 };

export function buildFailureOf(run: RunResult<Uint8Array>, diagnostics: Diagnostics | undefined): BuildFailure {
  const hint = findPitfall(toolOutputOf(run), diagnostics);
  return { kind: "failure", verdict: "CE", message: describeFailure(run), hint };
}

/** Why a tool's run failed: the limit that it passed, or the start of what it printed, or else its exit status. */
export function describeFailure(run: RunResult<Uint8Array>): Message {
  const { fault, exceeded, exitCode, signal } = run;
  const output = fault ?? excerpt(toolOutputOf(run), 25);
  const { timeLimit, memoryLimit, outputLimit } = BUILD_LIMITS;
  const amounts = { cpu: timeLimit, wall: timeLimit, memory: memoryLimit, output: outputLimit };
  if (exceeded) return { code: "build-stopped", limit: exceeded, amount: amounts[exceeded], said: output };
  return output ? quoted(output) : { code: "silent-build", signal, status: exitCode };
}

/** What a tool printed on stdout and stderr, without the paths of its scratch folder. */
export function toolOutputOf({ stdout, stderr }: RunResult<Uint8Array>): string {
  return cleanToolOutput(joinBytes([stdout.subarray(0, 16_384), stderr]));
}
