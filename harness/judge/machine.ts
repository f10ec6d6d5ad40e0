import type { Enforcement } from "../launch/enforcement.ts";
import type { Message } from "../message/message.ts";
import { WINDOWS } from "../system/paths.ts";
import type { Result } from "./result.ts";

/** What the user should know of the limits that do not hold here. */
export function unmetLimits({ unmet }: Enforcement): Message[] {
  return unmet.flatMap((each): Message[] => {
    if (each.cause === "ulimit")
      return [{ code: "low-ulimit", option: each.option, allowed: each.allowed, needed: each.needed }];
    if (each.cause === "refused") return [{ code: "random-addresses", detail: each.detail }];
    return each.cause === "no-supervisor" && each.limit === "cpu"
      ? [WINDOWS ? { code: "on-windows" } : { code: "clock-only", detail: each.detail }]
      : [];
  });
}

/** Under a `ulimit` that is lower than the problem's limits, a crash proves nothing. It becomes a judge error. */
export function blameLowUlimits(result: Result, held: Enforcement): Result {
  const [limit] = unmetLimits(held).filter(({ code }) => code === "low-ulimit");
  const starvesCompilers = held.unmet.some((each) => each.cause === "ulimit" && each.limit === "memory");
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
