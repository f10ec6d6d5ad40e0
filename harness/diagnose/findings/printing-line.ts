// Finding the line of the source that printed the first wrong character.

import { type Frame, type Site, TRACE_END, TRACE_START } from "../../language/diagnostics/diagnostics.ts";
import type { Difference } from "../../message/case.ts";
import type { Finding } from "../../message/finding.ts";
import type { Message } from "../../message/message.ts";
import { onlyOne } from "../../system/collections.ts";
import { decodeOutput } from "../../text/output.ts";
import type { CaseRun, DiagnosisContext, InstrumentedProgram, ProgramSource } from "./context.ts";
import type { Hint } from "./hints.ts";
import { findingAt, locateFrame, sitesOf } from "./location.ts";

/** The hints for which the line that prints is the line to change, or is next to it. */
const PRINTING_HINTS = new Set<Message["code"]>([
  "differs-only",
  "wrong-shape",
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

const TRACE = new RegExp(`${TRACE_START}([^${TRACE_START}${TRACE_END}]*):(\\d+)${TRACE_END}`, "g");
/** A shorter text could be in a string of the source by chance. */
const MIN_LITERAL_LENGTH = 4;

/** Makes a finding of each hint. A hint about printing gets the line that printed the difference, if that is found. */
export async function locateHints(context: DiagnosisContext, hints: Hint[]): Promise<Finding[]> {
  const { source } = context;
  const { tracing } = source.diagnostics;
  let traced: Promise<InstrumentedProgram | undefined> | undefined;

  async function locate({ message, example }: Hint): Promise<Site | undefined> {
    const difference = example.result.message;
    if (!PRINTING_HINTS.has(message.code) || difference?.code !== "difference" || !example.output) return undefined;
    const output = decodeOutput(example.output);
    const at = offsetOf(difference, output);
    traced ??= tracing && context.instrument(tracing);
    const program = await traced;
    let frame = program && (await findByTracing(program, example, output.slice(0, at + 1)));
    if (message.code === "extra-text") frame ??= findByLiteral(source, output.slice(at));
    return frame && locateFrame(source, frame);
  }

  const findings: Finding[] = [];
  for (const hint of hints) {
    const site = await locate(hint);
    const message = site ? ({ ...hint.message, located: true } as Message) : hint.message;
    findings.push(findingAt(message, site ?? sitesOf(source)[0]));
  }
  return findings;
}

/** The offset of the first wrong character, or of the last character where the output ends too soon. */
export function offsetOf({ line, column }: Difference, output: string): number {
  const lines = output.split(/(?<=\n)/);
  const above = lines.slice(0, line - 1).join("");
  const left = Array.from(lines[line - 1] ?? "").slice(0, column - 1);
  return Math.min(above.length + left.join("").length, output.length - 1);
}

/** The frame that printed the last character of `prefix`, provided that the traced run's output starts with it too. */
async function findByTracing(
  program: InstrumentedProgram,
  { read }: CaseRun,
  prefix: string,
): Promise<Frame | undefined> {
  const tracedOutput = decodeOutput((await program.run(read())).stdout);
  let printed = "";
  let from = 0;
  for (const trace of tracedOutput.matchAll(TRACE)) {
    printed += tracedOutput.slice(from, trace.index);
    from = trace.index + trace[0].length;
    if (printed.length < prefix.length) continue;
    return printed.startsWith(prefix) ? { file: trace[1] as string, line: Number(trace[2]) } : undefined;
  }
  return undefined;
}

/** The line of the entry that has the text's first words in a string, if exactly one line does. */
function findByLiteral(source: ProgramSource, text: string): Frame | undefined {
  const words = /^\s*(\p{L}[^\d\n"'\\]*)/u.exec(text)?.[1]?.trimEnd() ?? "";
  if (words.length < MIN_LITERAL_LENGTH) return undefined;
  const [texts] = source.fileSets();
  const lines = (texts?.get(source.entry) ?? "").split("\n");
  const frames = lines.flatMap((line, index) => {
    const followsQuote = /["'`]/.test(line.slice(0, Math.max(0, line.indexOf(words))));
    const isComment = /^\s*(\/\/|\/?\*|#)/.test(line);
    return followsQuote && !isComment ? { file: source.entry, line: index + 1 } : [];
  });
  return onlyOne(frames);
}
