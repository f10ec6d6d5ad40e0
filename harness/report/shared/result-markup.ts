// The HTML of a result's parts, for the student's page and the teacher's pages alike. Free of Node.
// These functions draw all that they are given. Each page decides what its reader may see.
import type { CaseResult, GroupResult } from "../../judge/result.ts";
import type { Difference, SplitLine } from "../../message/case.ts";
import type { Finding } from "../../message/finding.ts";
import { type Message, say } from "../../message/message.ts";
import { resultLabels as labels } from "../labels/result.ts";
import { type Markup, markup } from "./markup.ts";
import { failureSections, locationText, type QuoteArguments, type Section } from "./result-text.ts";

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
  return markup`<p>${say(finding.message)}</p>${finding.file !== null && preformatted(locationText(finding))}\n`;
}

interface FailureOptions {
  quoteArguments: QuoteArguments;
  /** Shows the first difference in colour, above the input. Otherwise it is plain text, below the input. */
  colourDifference?: boolean;
}

/** Why a case failed, followed by its input and the rest of its evidence. */
export function failureMarkup(caseResult: CaseResult, { quoteArguments, colourDifference }: FailureOptions): Markup {
  const { message } = caseResult;
  const reason = colourDifference ? reasonMarkup(message) : markup`<p>${say(message)}</p>`;
  const sections = failureSections({ ...caseResult, message: colourDifference ? undefined : message }, quoteArguments);
  return markup`${reason}\n${sections.map(sectionMarkup)}`;
}

/** Why a case failed, with the first difference in colour if there is one. */
export function reasonMarkup(message: Message | undefined): Markup {
  return markup`<p>${say(message)}</p>${message?.code === "difference" && differenceMarkup(message)}`;
}

export function sectionMarkup([title, text]: Section): Markup {
  return markup`<h3>${title}</h3>${preformatted(text)}\n`;
}

/** Browsers drop the line break that follows `<pre>`, so we add one, and a text that starts with its own keeps it. */
export function preformatted(text: string): Markup {
  return markup`<pre>\n${text}</pre>`;
}

function differenceMarkup({ line, before, expected, actual }: Difference): Markup {
  const row = (label: string | number, text: string | Markup): Markup =>
    markup`<small>${label}</small><code>${text}</code>`;
  const rows = [
    ...before.map((text, index) => row(line - before.length + index, text)),
    row(labels().expected, expected ? colourRest(expected, "full") : markup`<i>${labels().shouldEnd}</i>`),
    row(labels().found, actual ? colourRest(actual, "none") : markup`<i>${labels().ends}</i>`),
  ];
  return markup`<div class="difference">${rows}</div>`;
}

function colourRest([same, rest]: SplitLine, shade: Shade): Markup {
  return markup`${same}<mark class="${shade}">${rest}</mark>`;
}
