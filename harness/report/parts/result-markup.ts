// The HTML of a result's parts, for the student's page and the teacher's pages alike. Free of Node.
// These functions draw all that they are given. Each page decides what its reader may see.
import type { CaseResult, GroupResult } from "../../judge/result.ts";
import type { Difference, SplitLine } from "../../message/case.ts";
import type { Finding } from "../../message/finding.ts";
import { type Message, say } from "../../message/message.ts";
import { resultLabels as labels } from "../labels/result.ts";
import { type Markup, markup } from "./markup.ts";
import { excerptText, type QuoteArguments, type Section } from "./result-text.ts";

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
export function locationMarkup({ file, line, excerpt }: Omit<Finding, "message">): Markup | false {
  const rows = excerpt.map((each) =>
    excerptRow(each.line, each.line === line ? markup`<mark class="part">${each.text}</mark>` : each.text),
  );
  return file !== null && markup`<div class="excerpt"><small class="place">${file}:${line}</small>${rows}</div>`;
}

/** Why a program was not built. A tool's own text is labelled as such, since it is neither ours nor translated. */
export function buildFailureMarkup(message: Message | undefined): Markup {
  return message?.code === "quoted" ? sectionMarkup([labels().toolOutput, say(message)]) : reasonMarkup(message);
}

/** A failed case: its input, the whole answer and output if they are short, and why it failed. */
export function failureMarkup(caseResult: CaseResult, quoteArguments: QuoteArguments): Markup {
  const { message, evidence } = caseResult;
  if (!evidence) return reasonMarkup(message);
  const { args, input, output, compared, conversation, stderr } = evidence;
  const block = (title: string, text: string | undefined): Markup | false =>
    text !== undefined && sectionMarkup([title, excerptText(text)]);
  const difference = message?.code === "difference" ? message : undefined;
  // A difference between two texts of one line already shows them whole.
  const isRepeated =
    compared?.answer === difference?.expected?.join("") && compared?.output === difference?.actual?.join("");
  const sideBySide = compared &&
    !isRepeated && [block(labels().answer, compared.answer), block(labels().programOutput, compared.output)];
  return markup`${!difference && reasonMarkup(message)}
${args.length > 0 && block(labels().arguments, quoteArguments(args))}${block(labels().input, input)}
${sideBySide ? markup`<div class="columns">${sideBySide}</div>` : block(labels().programOutput, output)}
${difference && reasonMarkup(difference)}${block(labels().conversation, conversation)}${stderr && block(labels().standardError, stderr)}`;
}

/** Why a case failed. A difference is drawn in colour, and is put in words too only where the eye could miss it. */
export function reasonMarkup(message: Message | undefined): Markup {
  if (message?.code !== "difference") return markup`<p class="lines-kept">${say(message)}</p>`;
  const place = message.unseen ? say(message) : labels().place(message.line, message.column);
  return markup`<figure><figcaption>${labels().firstDifference}: ${place}</figcaption>${differenceMarkup(message)}</figure>`;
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
