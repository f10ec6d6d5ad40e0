import type { Result } from "../judge/result.ts";

/** The public form of a result. Fields may be added to it, never renamed or removed. */
export function resultJson({
  problem,
  program,
  verdict,
  score,
  message,
  hints,
  groups,
  limits,
  cases,
}: Result): object {
  return {
    ...{ problem, program, verdict, score, message, hints, groups, limits },
    cases: cases.map(({ name, group, verdict, cpuMs, wallMs, memoryMb, message, evidence }) => ({
      ...{ name, group, verdict, cpuMs, wallMs, memoryMb, message },
      stderr: evidence?.stderr,
    })),
  };
}
