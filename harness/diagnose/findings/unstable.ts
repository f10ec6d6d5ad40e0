// A program that does something else when a failed case is run again.
import { type CaseJudge, judgeCase, type RunnableProgram } from "../../judge/case.ts";
import { type Finding, findingWithoutLocation } from "../../message/finding.ts";
import type { BuildFailure } from "../../program/compile.ts";
import type { CaseRun } from "./context.ts";

/** How many failed cases are run again. */
const MAX_RERUNS = 5;

/** Faults that make a program use memory by chance, and so explain why its runs differ. */
const UNSTABLE_FAULTS = new Set([
  "uninitialised",
  "out-of-range",
  "out-of-bounds",
  "freed-memory",
  "missing-address",
  "extra-address",
  "wrong-conversion",
  "wrong-format",
  "format-count",
  "format-text",
]);

/** Where a checker judges, a program may rightly differ from run to run. */
export async function isUnstable(
  judge: CaseJudge,
  program: RunnableProgram | BuildFailure,
  caseRuns: CaseRun[],
): Promise<boolean> {
  if (judge.problem.judging.kind !== "comparison") return false;
  const failed = caseRuns.filter(({ result }) => result.verdict === "WA" || result.verdict === "RTE");
  for (const { read, result } of failed.slice(0, MAX_RERUNS)) {
    const again = (await judgeCase(judge, program, read())).result;
    if (again.verdict !== "JE" && again.behaviour !== result.behaviour) return true;
  }
  return false;
}

/** Says first that the program is unstable, unless one of the causes explains that already. */
export function withInstability(causes: Finding[]): Finding[] {
  const isExplained = causes.some(({ message }) => UNSTABLE_FAULTS.has(message.code));
  return isExplained ? causes : [findingWithoutLocation({ code: "unstable" }), ...causes];
}
