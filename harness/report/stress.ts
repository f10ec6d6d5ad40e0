import type { GeneratedCaseResult } from "../diagnose/generated.ts";
import type { StressResult } from "../diagnose/stress.ts";
import type { Finding } from "../message/finding.ts";
import { say } from "../message/message.ts";
import { visible } from "../text/visible.ts";
import { drawFinding } from "./finding.ts";
import { stressLabels as labels } from "./labels/terminal.ts";
import { paintVerdict } from "./style.ts";
import { drawFailure } from "./terminal.ts";

export function trialJson({ data, output, result }: GeneratedCaseResult): object {
  const { verdict, message } = result;
  const [input, expected, actual] = [data.input, data.answer, output].map((bytes) => bytes?.toString());
  return { input, args: data.args, expected, actual, verdict, message: say(message) };
}

export function drawSearch(
  outcome: StressResult,
  seed: number,
  findings: Finding[],
  repeat: string,
  saved: string | undefined,
): string {
  const { runs, counterexample, interrupted } = outcome;
  if (!counterexample) {
    const cut = interrupted ? `, ${labels().outOfTime}` : "";
    return `${paintVerdict("AC", labels().noFailure)} ${labels().inInputs(runs, seed)}${cut}.`;
  }
  const size = interrupted ? labels().partlyShrunk : labels().shrunk;
  return [
    `${labels().fails(runs, seed)} ${size}\n`,
    `${drawFailure({ ...counterexample.result, name: labels().caseName }, repeat)}\n`,
    ...findings.map(drawFinding),
    ...(saved ? [`  ${labels().savedAs(visible(saved))}`] : []),
  ]
    .join("\n")
    .trimEnd();
}
