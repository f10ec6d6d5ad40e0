import type { ExerciseResult } from "../grading/result.ts";
import type { CaseResult, Result } from "../judge/result.ts";
import { say } from "../message/message.ts";
import { findingMarkup } from "./finding.ts";
import { feedbackLabels as labels } from "./labels/student.ts";
import { type Markup, markup } from "./markup.ts";
import { section, shade } from "./page.ts";
import { failureSections } from "./terminal.ts";
import { failureTally, verdictName } from "./verdicts.ts";

const MAX_FAILURES = 20;

/** What a student is shown of one program. Among several exercises, a lone group needs no table. */
export function programDetails({ assessment }: ExerciseResult, isSingle: boolean): Markup | false {
  if (!assessment) return false;
  const { result, counterexample } = assessment;
  const failed = result.cases.filter(({ visible, verdict }) => visible && verdict !== "AC");
  return markup`${result.verdict === "CE" && section(labels().doesNotCompile, markup`<pre>${say(result.message)}</pre>`)}
${result.findings.length > 0 && section(labels().hints, markup`${result.findings.map(findingMarkup)}`)}
${isSingle || result.groups.length > 1 ? section(labels().byGroup, groupTable(result)) : tally(result)}
${counterexample && failure(labels().counterexample, counterexample)}
${failed.slice(0, MAX_FAILURES).map((each) => failure(labels().caseNamed(each.name), each))}
${failed.length > MAX_FAILURES && markup`<p class="faint">${labels().moreFailures(failed.length - MAX_FAILURES)}</p>`}`;
}

function tally(result: Result): Markup[] {
  return result.groups.map((group) => {
    const parts = [
      `${labels().columns.passed}: ${labels().outOf(group.passed, group.total)}`,
      failureTally(result, group),
    ];
    return markup`<p class="faint">${parts.filter(Boolean).join("; ")}</p>`;
  });
}

function groupTable(result: Result): Markup {
  const lines = result.groups.map((group) => {
    const points = group.points > 0 ? labels().outOf(group.earned, group.points) : labels().noPoints;
    const cases = markup`<td class="number ${shade(group)}">${labels().outOf(group.passed, group.total)}</td>`;
    return markup`<tr><td>${group.name}</td>${cases}<td class="number">${points}</td><td class="faint">${failureTally(result, group)}</td></tr>\n`;
  });
  const { columns } = labels();
  const header = markup`<tr><th>${columns.group}</th><th class="number">${columns.passed}</th><th class="number">${columns.points}</th><th>${columns.failures}</th></tr>`;
  return markup`<div class="scroll"><table>${header}\n${lines}</table></div>`;
}

function failure(title: string, each: CaseResult): Markup {
  const parts = failureSections(each).map(([heading, text]) => markup`<h3>${heading}</h3><pre>\n${text}</pre>\n`);
  const heading = markup`${title} <span class="tag none">${verdictName(each.verdict)}</span>`;
  return section(heading, markup`<p>${say(each.message)}</p>\n${parts}`);
}
