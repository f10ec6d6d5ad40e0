import type { Finding } from "../message/finding.ts";
import { say } from "../message/message.ts";
import { visible } from "../text/visible.ts";
import { terminalLabels as labels } from "./labels/terminal.ts";
import { type Markup, markup } from "./markup.ts";
import { indented, paint } from "./style.ts";

/** The two fields of a result's JSON that tell of its findings. */
export function findingsJson(findings: Finding[]): object {
  const worded = findings.map(({ message, file, line }) => ({ code: message.code, text: say(message), file, line }));
  return { hints: worded.map(({ text }) => text), findings: worded };
}

/** For a terminal. */
export function drawFinding(finding: Finding): string {
  const sentence = `  ${paint("yellow", labels().hint)} ${visible(say(finding.message))}`;
  return finding.file === null ? sentence : `${sentence}\n${indented(placeText(finding), "    ")}\n`;
}

export function findingText(finding: Finding): string {
  const sentence = `${labels().hint} ${say(finding.message)}`;
  return finding.file === null ? sentence : `${sentence}\n${indented(placeText(finding), "  ")}`;
}

export function findingMarkup(finding: Finding): Markup {
  return markup`<p>${say(finding.message)}</p>${finding.file !== null && markup`<pre>\n${placeText(finding)}</pre>`}\n`;
}

/** The place as editors read it, and under it the line among its neighbours. */
function placeText({ file, line, excerpt }: Finding): string {
  const width = String(excerpt.at(-1)?.line).length;
  const rows = excerpt.map((each) => {
    const marker = each.line === line ? ">" : " ";
    return `${marker} ${String(each.line).padStart(width)} │ ${each.text}`.trimEnd();
  });
  return [`${visible(file ?? "")}:${line}`, ...rows].join("\n");
}
