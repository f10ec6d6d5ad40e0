import { findPitfall } from "../language/diagnostics/built-in.ts";
import type { Language } from "../language/language.ts";
import type { RunResult } from "../launch/launch.ts";
import { type Message, quoted } from "../message/message.ts";
import { cleanToolOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import { BUILD_LIMITS } from "./build-context.ts";

export interface BuildFailure {
  kind: "failure";
  verdict: "CE" | "JE";
  message: Message;
  hint?: Message;
}

const DISK_FULL = /No space left on device|Disk quota exceeded/;

/** What a step that failed means. A sandbox has a disk of its own, which only the program can have filled. */
export function failureOf(language: Language, outcome: RunResult, sandboxed: boolean): BuildFailure {
  const detail = complaint(outcome);
  if (outcome.faultKind === "command") return { kind: "failure", verdict: "JE", message: broken(language, detail) };
  if (outcome.fault !== null || (!sandboxed && DISK_FULL.test(saidIn(outcome)))) {
    return { kind: "failure", verdict: "JE", message: { code: "build-prevented", detail } };
  }
  return { kind: "failure", verdict: "CE", message: detail, hint: findPitfall(saidIn(outcome), language.diagnostics) };
}

export function complaint(facts: RunResult): Message {
  const { fault, exceeded, exitCode, signal } = facts;
  const said = fault ?? excerpt(saidIn(facts), 25);
  const { timeLimit, memoryLimit, outputLimit } = BUILD_LIMITS;
  const amounts = { cpu: timeLimit, wall: timeLimit, memory: memoryLimit, output: outputLimit };
  if (exceeded) return { code: "build-stopped", limit: exceeded, amount: amounts[exceeded], said };
  return said ? quoted(said) : { code: "silent-build", signal, status: exitCode };
}

export function saidIn({ stdout, stderr }: RunResult): string {
  return cleanToolOutput(Buffer.concat([stdout.subarray(0, 16_384), stderr]));
}

export function broken({ name, install }: Language, detail: Message): Message {
  return { code: "broken-toolchain", language: name, install, detail };
}
