// What a student is told of one program: the hints, the visible cases that fail, and how many hidden ones do.
import type { Assessment } from "../../grading/judged.ts";
import { asStudentSees, type CaseResult } from "../../judge/result.ts";
import { shellCommand } from "../../system/command-line.ts";
import { feedbackLabels as labels } from "../labels/student.ts";
import { type Markup, markup } from "../parts/markup.ts";
import { bullets, faintParagraph } from "../parts/page.ts";
import { buildFailureMarkup, failureMarkup, findingMarkup } from "../parts/result-markup.ts";
import { verdictName, verdictTally } from "../parts/result-text.ts";

type Topic = [title: string | Markup, content: Markup | Markup[]];

const MAX_FAILURES = 20;

/** A program that is simply right has no topics. */
export function programFeedback({ result, counterexample }: Assessment): Topic[] {
  const { verdict, findings, message, cases } = result;
  const hints = findings.map(findingMarkup);
  if (verdict === "CE") return [[labels().doesNotCompile, [...hints, buildFailureMarkup(message)]]];

  const failed = cases.filter((each) => each.visible && each.verdict !== "AC");
  const topics: Topic[] = hints.length > 0 ? [[labels().hints, hints]] : [];
  if (counterexample) topics.push(failureTopic(labels().counterexample, counterexample));
  topics.push(...failed.slice(0, MAX_FAILURES).map((each) => failureTopic(labels().caseNamed(each.name), each)));
  if (failed.length > MAX_FAILURES) {
    topics.push([labels().otherCases, faintParagraph(labels().moreFailures(failed.length - MAX_FAILURES))]);
  }
  if (cases.some((each) => !each.visible && each.verdict !== "AC")) {
    topics.push([labels().hidden.title, hiddenFailures(cases, failed.length > 0 || counterexample !== undefined)]);
  }
  return topics;
}

function failureTopic(title: string, caseResult: CaseResult): Topic {
  const heading = markup`${title} <span class="tag none">${verdictName(caseResult.verdict)}</span>`;
  return [heading, failureMarkup(asStudentSees(caseResult), shellCommand)];
}

/** The advice depends on the verdicts alone. A student who has a failing input to look at is sent to that instead. */
function hiddenFailures(cases: CaseResult[], hasExample: boolean): Markup {
  const words = labels().hidden;
  const hidden = cases.filter(({ visible }) => !visible);
  const failed = hidden.filter(({ verdict }) => verdict !== "AC");
  const passesVisible = cases.length > hidden.length && cases.every((each) => !each.visible || each.verdict === "AC");
  const sentences = [
    passesVisible && words.visiblePass,
    words.failing(failed.length, hidden.length, verdictTally(failed)),
    words.meaning,
    hasExample ? words.startAbove : words.toTry,
  ];
  const advice = Object.entries(words.advice).filter(([code]) => failed.some(({ verdict }) => verdict === code));
  return markup`<p>${sentences.filter(Boolean).join(" ")}</p>${!hasExample && bullets(advice.map(([, text]) => text))}`;
}
