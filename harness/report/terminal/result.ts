// What `judge test` and `judge stress` print about one program.
import type { StressResult } from "../../diagnose/stress.ts";
import { type CaseResult, isUnjudged, type Result, type UnjudgedCase } from "../../judge/result.ts";
import type { Finding } from "../../message/finding.ts";
import { decimal, quotation } from "../../message/locale.ts";
import { type Message, say } from "../../message/message.ts";
import { shellCommand } from "../../system/command-line.ts";
import { shorten, visible } from "../../text/visible.ts";
import { resultLabels } from "../labels/result.ts";
import { terminalLabels as labels, stressLabels } from "../labels/terminal.ts";
import {
  countPassed,
  excerptText,
  failureSections,
  firstLine,
  groupName,
  locationText,
  penaltyText,
  type Section,
  verdictName,
} from "../parts/result-text.ts";
import { indented, paint, paintTick, paintVerdict, table } from "./output.ts";

interface DrawOptions {
  /** List the accepted cases too, and show every failure in full. */
  verbose?: boolean;
  /** The command that judges one case again. */
  repeat?(name: string): string;
}

const MAX_LISTED = 20;
const MAX_GROUPS = 30;
const MAX_REASON_WIDTH = 70;

export function drawResult(result: Result, { verbose, repeat }: DrawOptions = {}): string {
  const { problem, program, cases, message, findings, unjudged = [] } = result;
  const failed = cases.filter(({ verdict }) => verdict !== "AC");
  const deciding = failed.filter(({ verdict }) => verdict === result.verdict);
  const explained = verbose ? failed : deciding.slice(0, 1);
  const passedAsSaved = cases.filter(({ inputForm }) => inputForm === "as-saved").length;
  return [
    paint("bold", `${visible(problem)}: ${visible(program)}`),
    message && indented(say(message), "  "),
    deciding.length > 0 && drawGroups(result),
    verbose ? drawCases(cases) : drawFailedCases(failed),
    ...cases.map(drawStderr),
    ...unjudged.map(drawUnjudged),
    ...explained.map((each) => `\n${drawFailure(each, repeat?.(each.name))}\n`),
    ...findings.map(drawFinding),
    passedAsSaved > 0 && `  ${drawNote({ code: "passed-as-saved", cases: passedAsSaved })}`,
    `  ${drawSummary(result)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function drawStress(
  { runs, distinct, counterexample, interrupted }: StressResult,
  seed: number,
  findings: Finding[],
  repeatCommand: string,
  savedPath: string | undefined,
): string {
  const words = stressLabels();
  if (!counterexample) {
    const outOfTime = interrupted ? `, ${words.outOfTime}` : "";
    const tried = distinct < runs ? words.inDistinct(distinct, runs, seed) : words.inInputs(runs, seed);
    const summary = `${paintVerdict("AC", words.noFailure)} ${tried}${outOfTime}.`;
    return [summary, ...findings.map(drawFinding)].join("\n").trimEnd();
  }
  const lines = [
    `${words.fails(runs, seed)} ${interrupted ? words.partlyShrunk : words.shrunk}\n`,
    `${drawFailure({ ...counterexample.result, name: words.caseName }, repeatCommand)}\n`,
    ...findings.map(drawFinding),
  ];
  if (savedPath) lines.push(`  ${words.savedAs(visible(savedPath))}`);
  return lines.join("\n").trimEnd();
}

export function drawNote(note: Message): string {
  return `${paint("yellow", labels().note)} ${visible(say(note))}`;
}

function drawFinding(finding: Finding): string {
  const sentence = `  ${paint("yellow", findingLabel(finding))} ${visible(say(finding.message))}`;
  return finding.file === null ? sentence : `${sentence}\n${indented(locationText(finding), "    ")}\n`;
}

/** Like `drawFinding`, but with no colour, for Gradescope. */
export function findingText(finding: Finding): string {
  const sentence = `${findingLabel(finding)} ${say(finding.message)}`;
  return finding.file === null ? sentence : `${sentence}\n${indented(locationText(finding), "  ")}`;
}

function findingLabel({ message }: Finding): string {
  return message.code === "source-rule" ? labels().rule : labels().hint;
}

function drawFailure(caseResult: CaseResult, repeatCommand: string | undefined): string {
  const sections = failureSections(caseResult, shellCommand);
  if (repeatCommand) sections.push([labels().repeatWith, repeatCommand]);
  return [
    `  ${paintVerdict(caseResult.verdict)} ${paint("bold", visible(caseResult.name))}`,
    indented(say(caseResult.message), "    "),
    ...sections.map(drawSection),
  ].join("\n");
}

function drawStderr({ verdict, name, stderr }: CaseResult): string {
  if (!stderr) return "";
  const section = drawSection([resultLabels().standardError, quotation(stderr)]);
  return `\n  ${paintVerdict(verdict)} ${paint("bold", visible(name))}\n${section}\n`;
}

function drawUnjudged({ name, output, stderr, message }: UnjudgedCase): string {
  const lines = [
    `  ${paint("bold", visible(name))} ${labels().noAnswer}`,
    message && indented(say(message), "    "),
    drawSection([resultLabels().output, excerptText(output)]),
    stderr && drawSection([resultLabels().standardError, quotation(stderr)]),
  ];
  return `\n${lines.filter(Boolean).join("\n")}\n`;
}

function drawSection([title, text]: Section): string {
  return `    ${paint("dim", `${title}:`)}\n${indented(text, "      ")}`;
}

/** Like `drawFailure`, but with no colour and no heading, for JUnit and Gradescope. */
export function failureText(caseResult: CaseResult): string {
  const sections = failureSections(caseResult, shellCommand).map(([title, text]) => `${title}:\n${text}`);
  return [say(caseResult.message), ...sections].join("\n\n");
}

function drawGroups({ groups, score }: Result): string {
  if (groups.length < 2 || groups.length > MAX_GROUPS) return "";
  const rows = groups.map(({ name, passed, total, earned, points }) => [
    paintTick(passed === total),
    visible(groupName(name)),
    `${passed}/${total}`,
    points > 0 && score !== null ? labels().points(earned, points) : "",
  ]);
  return `${table(rows, "  ")}\n`;
}

/** A lone failure is shown in full, and so needs no list. */
function drawFailedCases(failed: CaseResult[]): string {
  if (failed.length < 2) return "";
  const list = drawCases(failed.slice(0, MAX_LISTED));
  return failed.length > MAX_LISTED ? `${list}\n  ${labels().unlisted(failed.length - MAX_LISTED)}` : list;
}

function drawCases(cases: CaseResult[]): string {
  const rows = cases.map((each) => [
    paintVerdict(each.verdict),
    visible(each.name),
    longestTime([each]),
    mostMemory([each]),
    paint("dim", shorten(firstLine(each.message), MAX_REASON_WIDTH)),
  ]);
  return table(rows, "  ");
}

function drawSummary(result: Result): string {
  const { verdict, score, cases, unjudged } = result;
  const notJudged = unjudged && labels().unjudged(unjudged.length);
  if (notJudged && isUnjudged(result)) return notJudged;
  const usage = [longestTime(cases), mostMemory(cases)].filter(Boolean).join(` ${labels().and} `);
  const parts = [
    cases.length > 0 && labels().cases(countPassed(cases), cases.length),
    notJudged,
    score !== null && labels().score(score),
    penaltyText(result) && paint("red", penaltyText(result)),
    usage && (cases.length > 1 ? labels().atMost(usage) : usage),
  ];
  const details = parts.filter(Boolean).join(", ");
  return `${paintVerdict(verdict, `${verdict} (${verdictName(verdict)})`)}${details && `: ${details}`}`;
}

/** CPU time where it was measured, and otherwise the clock's, labelled as such. */
function longestTime(cases: CaseResult[]): string {
  const cpuMs = largest(cases, "cpuMs");
  if (cpuMs !== undefined) return `${cpuMs} ms`;
  const wallMs = largest(cases, "wallMs");
  return wallMs === undefined ? "" : labels().byTheClock(wallMs);
}

function mostMemory(cases: CaseResult[]): string {
  const memoryMb = largest(cases, "memoryMb");
  return memoryMb === undefined ? "" : `${decimal(memoryMb)} MB`;
}

function largest(cases: CaseResult[], field: "cpuMs" | "wallMs" | "memoryMb"): number | undefined {
  const measured = cases.flatMap((each) => each[field] ?? []);
  return measured.length > 0 ? measured.reduce((a, b) => Math.max(a, b)) : undefined;
}
