import type { TeacherDetails } from "../../grading/result.ts";
import type { CaseResult } from "../../judge/result.ts";
import type { Difference, Marked } from "../../message/case.ts";
import { say } from "../../message/message.ts";
import { reviewLabels as labels } from "../labels/teacher.ts";
import { terminalLabels } from "../labels/terminal.ts";
import { type Markup, markup } from "../markup.ts";
import { failureSections } from "../terminal.ts";
import { verdictTag } from "./tags.ts";

/** Every case of a program, the failed ones first, and the first of those open. */
export function casesMarkup(
  cases: CaseResult[],
  counterexample: CaseResult | undefined,
  { hidden }: TeacherDetails,
): Markup {
  const evidence = new Map(hidden);
  const failed = cases
    .filter(({ verdict }) => verdict !== "AC")
    .map((each) => ({ ...each, evidence: each.evidence ?? evidence.get(each.name) }));
  if (counterexample)
    failed.unshift({ evidence: undefined, ...counterexample, name: labels().counterexample, visible: true });
  const passed = cases.filter(({ verdict }) => verdict === "AC");
  const names = markup`<p class="faint">${passed.map(({ name }) => name).join(", ")}</p>`;
  return markup`${failed.map((each, index) => failure(each, index === 0))}
${passed.length > 0 && markup`<details><summary>${verdictTag("AC")} ${labels().passed(passed.length)}</summary>${names}</details>`}`;
}

/** Where the output departs from the answer, or else why the case failed. */
export function reasonMarkup({ message }: CaseResult): Markup {
  const sentence = markup`<p>${say(message)}</p>`;
  return message?.code === "difference" ? markup`${sentence}${differenceMarkup(message)}` : sentence;
}

/** One line of what a closed item holds. */
export function gist(text: string): Markup {
  return markup`<small class="gist">${text.split("\n", 1)}</small>`;
}

function failure(each: CaseResult, open: boolean): Markup {
  const hidden = !each.visible && markup`<small>${labels().hidden}</small>`;
  const parts = failureSections({ ...each, message: undefined }).map(
    ([heading, text]) => markup`<h3>${heading}</h3><pre>\n${text}</pre>`,
  );
  return markup`<details${open && " open"}><summary>${verdictTag(each.verdict)} <span>${each.name} ${hidden}${gist(say(each.message))}</span></summary>
${reasonMarkup(each)}${parts}</details>\n`;
}

function differenceMarkup({ line, before, expected, actual }: Difference): Markup {
  const words = terminalLabels();
  const row = (label: string | number, text: string | Markup): Markup =>
    markup`<small>${label}</small><code>${text}</code>`;
  const marked = (text: Marked | null, shade: string, otherwise: string): Markup =>
    text ? markup`${text[0]}<mark class="${shade}">${text[1]}</mark>` : markup`<i>${otherwise}</i>`;
  const rows = [
    ...before.map((text, index) => row(line - before.length + index, text)),
    row(words.expected, marked(expected, "full", words.shouldEnd)),
    row(words.found, marked(actual, "none", words.ends)),
  ];
  return markup`<div class="difference">${rows}</div>`;
}
