import type { CaseResult, Result } from "../judge/result.ts";
import type { Difference } from "../message/case.ts";
import { decimal, quotation } from "../message/locale.ts";
import { type Message, say } from "../message/message.ts";
import { shellCommand } from "../system/command-line.ts";
import { shorten, visible } from "../text/visible.ts";
import { drawFinding } from "./finding.ts";
import { terminalLabels as labels } from "./labels/terminal.ts";
import { indented, paint, paintVerdict, table } from "./style.ts";
import { verdictName } from "./verdicts.ts";

export interface View {
  /** List the accepted cases too, and show every failure in full. */
  verbose?: boolean;
  /** The command that judges one case again. */
  repeat?(name: string): string;
}

const MAX_LISTED = 20;
const MAX_GROUPS = 30;

export function drawResult(result: Result, { verbose, repeat }: View = {}): string {
  const { problem, program, cases, message, findings } = result;
  const failed = cases.filter(({ verdict }) => verdict !== "AC");
  const first = failed.find(({ verdict }) => verdict === result.verdict);
  const explained = verbose ? failed : first ? [first] : [];
  const listed = verbose ? cases : failed.length > 1 ? failed.slice(0, MAX_LISTED) : [];
  const asSaved = cases.filter(({ inputForm }) => inputForm === "as-saved").length;
  const unlisted = verbose || listed.length === 0 ? 0 : failed.length - listed.length;
  return [
    paint("bold", `${visible(problem)}: ${visible(program)}`),
    message && indented(say(message), "  "),
    first && drawGroups(result),
    listed.length > 0 && table(listed.map(caseRow), "  "),
    unlisted > 0 && `  ${labels().unlisted(unlisted)}`,
    ...explained.map((each) => `\n${drawFailure(each, repeat?.(each.name))}\n`),
    ...findings.map(drawFinding),
    asSaved > 0 && `  ${drawNote({ code: "passed-as-saved", cases: asSaved })}`,
    `  ${summary(result)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function drawNote(note: Message): string {
  return `${paint("yellow", labels().note)} ${visible(say(note))}`;
}

export function drawFailure(each: CaseResult, repeat?: string): string {
  const heading = `  ${paintVerdict(each.verdict)} ${paint("bold", visible(each.name))}`;
  const sections = [...failureSections(each), ...(repeat ? [[labels().repeatWith, repeat]] : [])];
  const drawn = sections.map(([title, text = ""]) => `    ${paint("dim", `${title}:`)}\n${indented(text, "      ")}`);
  return [heading, indented(say(each.message), "    "), ...drawn].join("\n");
}

export function failureText(each: CaseResult): string {
  return [say(each.message), ...failureSections(each).map(([title, text]) => `${title}:\n${text}`)].join("\n\n");
}

/** What there is to show of a failed case, as titles and plain text. */
export function failureSections({ evidence, message }: CaseResult): [title: string, text: string][] {
  if (!evidence) return [];
  const { args, input, output, conversation, stderr } = evidence;
  const sections: [string, string | undefined][] = [
    [labels().arguments, shellCommand(args)],
    [labels().input, quotation(input) || labels().empty],
    [labels().firstDifference, message?.code === "difference" ? drawDifference(message) : undefined],
    [labels().output, output === undefined ? undefined : quotation(output) || labels().empty],
    [labels().conversation, conversation === undefined ? undefined : quotation(conversation) || labels().empty],
    [labels().standardError, quotation(stderr)],
  ];
  return sections.filter((section): section is [string, string] => Boolean(section[1]));
}

function drawDifference({ line, before, expected, actual }: Difference): string {
  const gutter = (label: string | number): string => `${String(label).padStart(8)} │`;
  const row = (label: string | number, text: string): string => `${gutter(label)} ${text}`.trimEnd();
  const same = actual?.[0] ?? "";
  return [
    ...before.map((text, index) => row(line - before.length + index, text)),
    row(labels().expected, expected?.join("") ?? labels().shouldEnd),
    row(labels().found, actual?.join("") ?? labels().ends),
    ...(expected && actual ? [row("", `${" ".repeat(Array.from(same).length)}^`)] : []),
  ].join("\n");
}

function drawGroups({ groups, score }: Result): string {
  if (groups.length < 2 || groups.length > MAX_GROUPS) return "";
  const rows = groups.map(({ name, passed, total, earned, points }) => [
    passed === total ? paint("green", "✓") : paint("red", "✗"),
    visible(name),
    `${passed}/${total}`,
    points > 0 && score !== null ? labels().points(earned, points) : "",
  ]);
  return `${table(rows, "  ")}\n`;
}

function caseRow(each: CaseResult): string[] {
  const [reason = ""] = say(each.message).split("\n");
  return [paintVerdict(each.verdict), visible(each.name), ...figures([each]), paint("dim", shorten(reason, 70))];
}

function summary({ verdict, score, cases }: Result): string {
  const passed = cases.filter((each) => each.verdict === "AC").length;
  const most = figures(cases).filter(Boolean).join(` ${labels().and} `);
  const parts = [
    cases.length > 0 && labels().cases(passed, cases.length),
    score !== null && labels().score(score),
    most && (cases.length > 1 ? labels().atMost(most) : most),
  ];
  const details = parts.filter(Boolean).join(", ");
  return `${paintVerdict(verdict, `${verdict} (${verdictName(verdict)})`)}${details && `: ${details}`}`;
}

/** The largest time and memory among the cases. Where CPU time was not measured, the clock's is given as such. */
function figures(cases: CaseResult[]): [time: string, memory: string] {
  const most = (key: "cpuMs" | "wallMs" | "memoryMb"): number =>
    cases.reduce((a, each) => Math.max(a, each[key] ?? -1), -1);
  const time =
    most("cpuMs") >= 0 ? `${most("cpuMs")} ms` : most("wallMs") >= 0 ? labels().byTheClock(most("wallMs")) : "";
  return [time, most("memoryMb") >= 0 ? `${decimal(most("memoryMb"))} MB` : ""];
}
