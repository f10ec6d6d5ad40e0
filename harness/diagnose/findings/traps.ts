// Faults that show in the source, and are told once a build or a run has shown their symptom.

import type { Trap } from "../../language/diagnostics/diagnostics.ts";
import type { Finding } from "../../message/finding.ts";
import type { ProgramSource } from "./context.ts";
import { atOffset, findingAt, messageFor, sitesOf } from "./location.ts";

/** Replaces a finding that is only a symptom with the trap that causes it, if any. `input` is that of a failed case. */
export function withTrap(source: ProgramSource, finding: Finding, input?: string): Finding {
  const { message } = finding;
  if (message.code !== "exit-status" && message.code !== "status-and-output") {
    return findTrap(source, message.code, input) ?? finding;
  }
  // A status with a reason of its own, such as reading past the end of the input, is no symptom of a trap.
  const trap = message.advice?.code === "return-zero" && findTrap(source, message.code, input);
  return trap ? { ...trap, message: { ...message, advice: trap.message } } : finding;
}

export function findTrap(
  source: ProgramSource,
  symptom: Trap["symptoms"][number],
  input?: string,
): Finding | undefined {
  for (const trap of source.diagnostics.traps?.filter(({ symptoms }) => symptoms.includes(symptom)) ?? []) {
    for (const file of sitesOf(source)) {
      for (const match of file.code.matchAll(new RegExp(trap.pattern, "gm"))) {
        const site = atOffset({ ...file, input }, match.index);
        const message = messageFor(trap.fault, trap, match, site, true);
        if (message) return findingAt(message, site);
      }
    }
  }
  return undefined;
}
