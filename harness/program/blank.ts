import { basename, posix } from "node:path";
import { toolIsAtFault } from "../language/custom.ts";
import { type Invocation, type Limits, NO_INPUT, type RunResult } from "../launch/launch.ts";
import type { Runner } from "../launch/runner.ts";
import type { Message } from "../message/message.ts";
import { isFolder } from "../system/files.ts";
import { complaint } from "./failure.ts";

export const TRIAL_LIMITS: Limits = { timeLimit: 10, memoryLimit: 256, outputLimit: 1 };

export function trial(invocation: Invocation, runner: Runner): Promise<RunResult> {
  return runner.run({ ...invocation, input: NO_INPUT, limits: TRIAL_LIMITS });
}

/**
 * Why a command cannot work in the sandbox, whatever its `programs` hold: it fails in the same words when they are
 * empty. Nothing is run outside the sandbox.
 */
export async function sandboxFault(real: Invocation, programs: string[], runner: Runner): Promise<Message | undefined> {
  if (!runner.confinement) return undefined;
  const standIn = (path: string): string => `./blank/${basename(path)}`;
  const empty = (path: string): string => posix.join(standIn(path), isFolder(path) ? "empty" : "");
  const command = real.command.map((word) => (programs.includes(word) ? standIn(word) : word));
  const files = new Map(programs.map((path) => [empty(path), NO_INPUT]));
  return runner.confined(runner.confinement, async (fresh) => {
    const facts = await trial(real, fresh);
    const blank = programs.length > 0 ? await trial({ ...real, command, files }, fresh) : undefined;
    if (!toolIsAtFault(facts, blank)) return undefined;
    return { code: "command-confined", tool: basename(real.command[0] ?? ""), detail: complaint(facts) };
  });
}
