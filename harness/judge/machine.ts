import type { Enforcement } from "../launch/enforcement.ts";
import type { Message } from "../message/message.ts";
import { WINDOWS } from "../system/paths.ts";
import type { Result } from "./result.ts";

/** A warning for each limit that this machine cannot enforce. */
export function unmetLimits({ unmet }: Enforcement): Message[] {
  return unmet.flatMap((each): Message[] => {
    if (each.cause === "ulimit")
      return [{ code: "low-ulimit", option: each.option, allowed: each.allowed, needed: each.needed }];
    if (each.cause === "refused") return [{ code: "random-addresses", detail: each.detail }];
    if (each.cause !== "no-supervisor" || each.limit !== "cpu") return [];
    return [WINDOWS ? { code: "on-windows" } : { code: "clock-only", detail: each.detail }];
  });
}

/** Under a `ulimit` that is lower than the problem's limits, a crash may not be the program's fault, so it becomes a JE. */
export function blameLowUlimits(result: Result, enforcement: Enforcement): Result {
  const [limit] = unmetLimits(enforcement).filter(({ code }) => code === "low-ulimit");
  const starvesCompilers = enforcement.unmet.some((each) => each.cause === "ulimit" && each.limit === "memory");
  const crashed = result.cases.find(({ verdict }) => ["RTE", "MLE", "OLE"].includes(verdict));
  const verdict = result.verdict === "CE" && starvesCompilers ? "CE" : crashed?.verdict;
  if (!limit || !verdict) return result;
  return {
    ...result,
    verdict: "JE",
    score: null,
    message: { code: "machine-may-explain", verdict, limit },
    findings: [],
    cases: [],
  };
}
