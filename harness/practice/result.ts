// What the page shows of a check, and of a run on the student's own input.
import { readCallRun } from "../judge/calls/report.ts";
import type { CaseResult } from "../judge/result.ts";
import { rulePenalty } from "../judge/score.ts";
import { decideVerdict } from "../judge/verdict.ts";
import type { Finding } from "../message/finding.ts";
import { say } from "../message/message.ts";
import { practiceLabels as labels } from "../report/labels/practice.ts";
import { resultLabels } from "../report/labels/result.ts";
import { type Markup, markup } from "../report/parts/markup.ts";
import {
  buildFailureMarkup,
  failureMarkup,
  findingMarkup,
  groupShade,
  reasonMarkup,
  sectionMarkup,
} from "../report/parts/result-markup.ts";
import { countPassed, excerptText, verdictName } from "../report/parts/result-text.ts";
import { cleanToolOutput, decodeOutput } from "../text/output.ts";
import { excerpt } from "../text/visible.ts";
import type { PracticeResult } from "./check.ts";
import type { PracticeExercise } from "./model.ts";
import type { Run } from "./workers/serve.ts";

const MAX_OUTPUT_LINES = 200;

/** While the check goes on, this has the cases so far and no verdict. `canStep` offers the stepper on a failed case. */
export function checkMarkup(check: PracticeResult, exercise: PracticeExercise, canStep: boolean): Markup {
  const { verdict, message, cases, findings, doubt } = check;
  const total = exercise.cases.length;
  const failures = cases.flatMap((each, index) => (each.verdict === "AC" ? [] : { ...each, index }));
  const failed = failures.map((each, rank) =>
    caseMarkup(each, rank === 0, canStep && verdict !== undefined && stepButton(each, each.index)),
  );
  const passed = cases.map((each) => each.verdict === "AC" && markup` <span class="tag full">${each.name}</span>`);
  const notRun = verdict && !message ? total - cases.length : 0;
  return markup`${headingMarkup(check, total)}
${findings.length > 0 && markup`<div class="topic"><h3>${labels().hints}</h3>${findings.map(hintMarkup)}</div>`}
${doubt && markup`<p class="notice part">${labels().doubt(say(doubt))}</p>`}${message && buildFailureMarkup(message)}${failed}
${passed.some(Boolean) && markup`<div class="case passed">${labels().passedCases}${passed}</div>`}
${notRun > 0 && markup`<div class="case faint">${labels().notRun(notRun)}</div>`}`;
}

function headingMarkup(check: PracticeResult, total: number): Markup {
  const { verdict, cases, message } = check;
  if (!verdict)
    return markup`<h2>${cases.length < total ? labels().running(cases.length, total) : labels().explaining}</h2>`;
  const passed = countPassed(cases);
  const tag = markup`<span class="tag ${groupShade({ passed, total })}" data-verdict="${verdict}">${verdictName(verdict)}</span>`;
  const penalty = rulePenalty(check.findings);
  const summary = message ? labels().doesNotCompile : labels().passed(passed, total);
  return markup`<h2>${summary} ${tag} ${penalty > 0 && markup`<span class="tag none">${labels().penalty(penalty)}</span>`}</h2>${isRight(check) && markup`<p>${labels().nowSubmit}</p>`}`;
}

/** A program that passes every case has findings only if it breaks a source rule. */
export function isRight({ verdict, findings }: PracticeResult): boolean {
  return verdict === "AC" && findings.length === 0;
}

function hintMarkup(finding: Finding): Markup {
  const { file, line } = finding;
  const link =
    line !== null && markup`<p><button data-line="${line}" data-in="${file}">${labels().toLine(line)}</button></p>`;
  return markup`${findingMarkup(finding)}${link}`;
}

function caseMarkup(caseResult: CaseResult, isOpen: boolean, stepping: Markup | false): Markup {
  const { name, verdict } = caseResult;
  const title = markup`${labels().caseNamed(name)} <span class="tag none">${verdictName(verdict)}</span>`;
  const failure = failureMarkup(caseResult, (args) => args.join(" "));
  return markup`<details class="case"${isOpen && markup` open`}><summary>${title}</summary>${failure}${stepping}</details>`;
}

function stepButton({ verdict }: CaseResult, index: number): Markup | false {
  const button = markup`<p><button data-step="${index}">${labels().stepper.open}</button></p>`;
  return (verdict === "WA" || verdict === "RTE") && markup`<div class="stepper">${button}</div>`;
}

export function runMarkup(run: Run, { calls, limits }: PracticeExercise): Markup {
  // Whatever the exercise judges, the student sees both what the functions print and what they return.
  const { stdout } = calls ? readCallRun(run, "printed") : run;
  const { message } = decideVerdict(run, undefined, limits);
  const output = excerptText(excerpt(decodeOutput(stdout.subarray(0, 1 << 20)), MAX_OUTPUT_LINES));
  const stderr = excerpt(cleanToolOutput(run.stderr), 5, 20);
  return markup`${message && reasonMarkup(message)}${sectionMarkup([resultLabels().output, output])}
${stderr && sectionMarkup([resultLabels().standardError, excerptText(stderr)])}`;
}
