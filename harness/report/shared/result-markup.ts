// The HTML of a result's parts, for the student's page and the teacher's pages alike. Free of Node.
// These functions draw all that they are given. Each page decides what its reader may see.
import type { CaseResult, GroupResult } from "../../judge/result.ts";
import type { Difference, SplitLine } from "../../message/case.ts";
import type { Finding } from "../../message/finding.ts";
import { type Message, say } from "../../message/message.ts";
import { resultLabels as labels } from "../labels/result.ts";
import { type Markup, markup } from "./markup.ts";
import { excerptText, failureSections, type QuoteArguments, type Section } from "./result-text.ts";

/** The CSS class that colours a result green, yellow, red or grey. */
export type Shade = "full" | "part" | "none" | "quiet";

export function groupShade({ passed, total }: Pick<GroupResult, "passed" | "total">): Shade {
  if (passed === total) return "full";
  return passed === 0 ? "none" : "part";
}

/** `score` is out of 100. */
export function scoreShade(score: number | null): Shade {
  return score === null ? "quiet" : groupShade({ passed: score, total: 100 });
}

export function findingMarkup(finding: Finding): Markup {
  return markup`<p>${say(finding.message)}</p>${locationMarkup(finding)}\n`;
}

/** The line that a finding is about, among its neighbours. */
export function locationMarkup({ file, line, excerpt }: Finding): Markup | false {
  const rows = excerpt.map((each) =>
    excerptRow(each.line, each.line === line ? markup`<mark class="part">${each.text}</mark>` : each.text),
  );
  return file !== null && markup`<div class="excerpt"><small class="place">${file}:${line}</small>${rows}</div>`;
}

/** Why a program was not built. A tool's own text is labelled as such, since it is neither ours nor translated. */
export function buildFailureMarkup(message: Message | undefined): Markup {
  return message?.code === "quoted" ? sectionMarkup([labels().toolOutput, say(message)]) : reasonMarkup(message);
}

/** Why a case failed, followed by its input and the rest of its evidence. */
export function failureMarkup(caseResult: CaseResult, quoteArguments: QuoteArguments): Markup {
  const { message, evidence } = caseResult;
  const compared = evidence?.compared;
  const sections = failureSections({ ...caseResult, message: undefined }, quoteArguments);
  if (!compared) return markup`${reasonMarkup(message)}\n${sections.map(sectionMarkup)}`;

  const answer = sectionMarkup([labels().answer, excerptText(compared.answer)]);
  const output = sectionMarkup([labels().programOutput, excerptText(compared.output)]);
  const titled = (...titles: string[]): Markup[] =>
    sections.filter(([title]) => titles.includes(title)).map(sectionMarkup);
  return markup`${reasonMarkup(message)}
${titled(labels().arguments, labels().input)}<div class="columns">${answer}${output}</div>${titled(labels().standardError)}`;
}

/** Why a case failed, with the first difference in colour if there is one. */
export function reasonMarkup(message: Message | undefined): Markup {
  return markup`<p class="lines-kept">${say(message)}</p>${message?.code === "difference" && differenceMarkup(message)}`;
}

export function noteMarkup(note: string): Markup {
  return markup`<p class="lines-kept">${note}</p>`;
}

export function sectionMarkup([title, text]: Section): Markup {
  return markup`<figure><figcaption>${title}</figcaption>${preformatted(text)}</figure>\n`;
}

/** Browsers drop the line break that follows `<pre>`, so we add one, and a text that starts with its own keeps it. */
function preformatted(text: string): Markup {
  return markup`<pre>\n${text}</pre>`;
}

function differenceMarkup({ line, before, expected, actual }: Difference): Markup {
  const rows = [
    ...before.map((text, index) => excerptRow(line - before.length + index, text)),
    excerptRow(labels().expected, expected ? colourRest(expected, "full") : markup`<i>${labels().shouldEnd}</i>`),
    excerptRow(labels().found, actual ? colourRest(actual, "none") : markup`<i>${labels().ends}</i>`),
  ];
  return markup`<div class="excerpt">${rows}</div>`;
}

function excerptRow(label: string | number, text: string | Markup): Markup {
  return markup`<small>${label}</small><code>${text}</code>`;
}

function colourRest([same, rest]: SplitLine, shade: Shade): Markup {
  return markup`${same}<mark class="${shade}">${rest}</mark>`;
}
