import type { GroupResult, Result, Verdict } from "../judge/result.ts";
import { verdictLabels } from "./labels/result.ts";

export function verdictName(verdict: Verdict): string {
  return verdictLabels().names[verdict];
}

/** How a group's cases failed, such as "time limit exceeded on 1, wrong answer on 2". */
export function failureTally({ cases }: Result, { name }: GroupResult): string {
  const labels = verdictLabels();
  const failed = cases.filter(({ group, verdict }) => group === name && verdict !== "AC");
  const tally = Object.entries(labels.names).flatMap(([verdict, text]) => {
    const times = failed.filter((each) => each.verdict === verdict).length;
    return times > 0 ? labels.onCases(text, times) : [];
  });
  return tally.join(", ");
}
