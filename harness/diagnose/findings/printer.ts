import { type Frame, TRACE_END, TRACE_START } from "../../language/diagnostics/diagnostics.ts";
import type { Difference } from "../../message/case.ts";
import type { Finding } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { decodeOutput } from "../../text/output.ts";
import { buildInstrumented, type InstrumentedProgram } from "../instrument.ts";
import type { CaseRun, DiagnosisContext } from "./context.ts";
import { findingAt, locateFrame, type SourceLocation } from "./location.ts";
import type { Remark } from "./output.ts";

// Which line of the source printed the first wrong character.

/** Those for which the line that prints is the line to change, or stands next to it. */
const OF_PRINTING = new Set<Message["code"]>([
  "differs-only",
  "no-final-newline",
  "extra-final-newline",
  "trailing-space",
  "terminal-escapes",
  "prints-eof",
  "control-character",
  "extra-text",
  "first-line-extra",
  "last-line-extra",
  "decimals",
  "leading-zeros",
]);

const MARKED = new RegExp(`${TRACE_START}([^${TRACE_START}${TRACE_END}]*):(\\d+)${TRACE_END}`, "g");
const MIN_LITERAL = 4;

export async function withPrinters(scene: DiagnosisContext, remarks: Remark[]): Promise<Finding[]> {
  const { tracing } = scene.clues;
  let traced: Promise<InstrumentedProgram | undefined> | undefined;
  const findings: Finding[] = [];
  for (const { message, witness } of remarks) {
    const { result, output } = witness;
    let place: SourceLocation | undefined;
    if (OF_PRINTING.has(message.code) && result.message?.code === "difference" && output) {
      const text = decodeOutput(output);
      const at = offsetOf(result.message, text);
      traced ??= tracing && buildInstrumented(scene, tracing);
      const frame = await tracedPrinter(await traced, witness, text.slice(0, at + 1));
      const literal = message.code === "extra-text" ? literalPrinter(scene, text.slice(at)) : undefined;
      const printer = frame ?? literal;
      place = printer && locateFrame(scene.submission, printer);
    }
    findings.push(findingAt(place ? ({ ...message, located: true } as Message) : message, place));
  }
  return findings;
}

/** Of the first wrong character, or of the last one where the output ends too soon. */
function offsetOf({ line, column }: Difference, output: string): number {
  const lines = output.split(/(?<=\n)/);
  const above = lines.slice(0, line - 1).join("");
  const left = Array.from(lines[line - 1] ?? "").slice(0, column - 1);
  return Math.min(above.length + left.join("").length, output.length - 1);
}

/** The place that printed the end of `start`, provided that the traced run printed just that too. */
async function tracedPrinter(
  traced: InstrumentedProgram | undefined,
  { read }: CaseRun,
  start: string,
): Promise<Frame | undefined> {
  const marked = traced ? decodeOutput((await traced.run(read())).stdout) : "";
  let [printed, from] = ["", 0];
  for (const mark of marked.matchAll(MARKED)) {
    printed += marked.slice(from, mark.index);
    from = mark.index + mark[0].length;
    if (printed.length < start.length) continue;
    return printed.startsWith(start) ? { file: mark[1] as string, line: Number(mark[2]) } : undefined;
  }
  return undefined;
}

/** The one line of the entry file that has the text's first words in a string. */
function literalPrinter({ submission: { source } }: DiagnosisContext, text: string): Frame | undefined {
  const words = /^\s*(\p{L}[^\d\n"'\\]*)/u.exec(text)?.[1]?.trimEnd() ?? "";
  const lines = (source.texts.get(source.entry) ?? "").split("\n");
  const holders = lines.flatMap((line, index) => {
    const before = line.slice(0, Math.max(0, line.indexOf(words)));
    return /["'`]/.test(before) && !/^\s*(\/\/|\/?\*|#)/.test(line) ? index + 1 : [];
  });
  const [line] = holders;
  return line && holders.length === 1 && words.length >= MIN_LITERAL ? { file: source.entry, line } : undefined;
}
