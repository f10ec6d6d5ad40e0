// The plain text of a result's parts, which the terminal, the pages and the exports all show. Free of Node.

import type { CaseResult, GroupResult, Result, Verdict } from "../../judge/result.ts";
import { rulePenalty } from "../../judge/score.ts";
import type { Difference } from "../../message/case.ts";
import type { Finding } from "../../message/finding.ts";
import { quotation } from "../../message/locale.ts";
import { type Message, say } from "../../message/message.ts";
import { visible } from "../../text/visible.ts";
import { resultLabels as labels } from "../labels/result.ts";

/** Writes a case's arguments on one line. The caller supplies this, since the quoting depends on the user's shell. */
export type QuoteArguments = (args: string[]) => string;

export type Section = [title: string, text: string];

export function verdictName(verdict: Verdict): string {
  return labels().verdicts[verdict];
}

/** Why a result has less than its cases earned, if it does: "50% off for breaking the source rules". */
export function penaltyText({ findings }: Result): string {
  const penalty = rulePenalty(findings);
  return penalty > 0 ? say({ code: "rule-penalty", penalty }) : "";
}

/** The name of a result's verdict, with any penalty. */
export function outcomeName(result: Result): string {
  return [verdictName(result.verdict), penaltyText(result)].filter(Boolean).join("; ");
}

export function firstLine(message: Message | null | undefined): string {
  return say(message).replace(/\n.*/s, "");
}

export function countPassed(cases: CaseResult[]): number {
  return cases.filter(({ verdict }) => verdict === "AC").length;
}

/** A group's name, in the reader's language if it is one that the judge or the Kattis format gives. */
export function groupName(name: string): string {
  return labels().groups.get(name) ?? name;
}

export function failureTally({ cases }: Result, { name }: GroupResult): string {
  return verdictTally(cases.filter(({ group, verdict }) => group === name && verdict !== "AC"));
}

/** Such as "time limit exceeded on 1, wrong answer on 2". */
export function verdictTally(cases: CaseResult[]): string {
  const tally = Object.entries(labels().verdicts).flatMap(([verdict, text]) => {
    const times = cases.filter((each) => each.verdict === verdict).length;
    return times > 0 ? labels().onCases(text, times) : [];
  });
  return tally.join(", ");
}

/** A finding's `file:line`, as editors read it, and below that the line among its neighbours. */
export function locationText({ file, line, excerpt }: Finding): string {
  const width = String(excerpt.at(-1)?.line).length;
  const lines = excerpt.map((each) => {
    const marker = each.line === line ? ">" : " ";
    return `${marker} ${String(each.line).padStart(width)} │ ${each.text}`.trimEnd();
  });
  return [`${visible(file ?? "")}:${line}`, ...lines].join("\n");
}

/** What there is to show of a failed case. A hidden case comes with no evidence, and so has no sections. */
export function failureSections({ evidence, message }: CaseResult, quoteArguments: QuoteArguments): Section[] {
  if (!evidence) return [];
  const { args, input, output, conversation, stderr } = evidence;
  const sections: Section[] = [];
  if (args.length > 0) sections.push([labels().arguments, quoteArguments(args)]);
  sections.push([labels().input, excerptText(input)]);
  if (message?.code === "difference") sections.push([labels().firstDifference, differenceText(message)]);
  if (output !== undefined) sections.push([labels().output, excerptText(output)]);
  if (conversation !== undefined) sections.push([labels().conversation, excerptText(conversation)]);
  if (stderr) sections.push([labels().standardError, quotation(stderr)]);
  return sections;
}

/** An excerpt of an input or an output, or a word that says that it is empty. */
export function excerptText(excerpt: string): string {
  return quotation(excerpt) || labels().empty;
}

function differenceText({ line, before, expected, actual }: Difference): string {
  const row = (label: string | number, text: string): string => `${String(label).padStart(8)} │ ${text}`.trimEnd();
  const rows = [
    ...before.map((text, index) => row(line - before.length + index, text)),
    row(labels().expected, expected?.join("") ?? labels().shouldEnd),
    row(labels().found, actual?.join("") ?? labels().ends),
  ];
  if (expected && actual) {
    const [same] = actual;
    rows.push(row("", `${" ".repeat(Array.from(same).length)}^`));
  }
  return rows.join("\n");
}
