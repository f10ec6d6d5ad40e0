// Reading what a driver wrote: see language/calls/records.ts.
import { type CallMode, RECORD_END, RECORD_START, type RecordKind, TRACEBACK } from "../../language/calls/records.ts";
import type { RunResult } from "../../launch/launch.ts";
import { decodeOutput } from "../../text/output.ts";

/** One statement of a case: the texts of its records, and what the program printed while it ran. */
export type CallStep = Partial<Record<RecordKind, string>> & { output: string };

export interface CallReport {
  mode: CallMode;
  /** What happened before the case's first statement. */
  loading: CallStep;
  steps: CallStep[];
  isDone: boolean;
}

const RECORD = new RegExp(`${RECORD_START}(\\w+) ([^${RECORD_END}]*)${RECORD_END}`, "g");

export function readReport(stdout: Uint8Array, mode: CallMode): CallReport {
  const text = decodeOutput(stdout).replaceAll("\r\n", "\n");
  const report: CallReport = { mode, loading: { output: "" }, steps: [], isDone: false };
  let from = 0;
  for (const { 0: whole, 1: kind, 2: said, index } of text.matchAll(RECORD)) {
    (report.steps.at(-1) ?? report.loading).output += text.slice(from, index);
    from = index + whole.length;
    if (kind === "done") return { ...report, isDone: true };
    if (kind === "step") report.steps.push({ output: "" });
    // An object's address changes from run to run.
    const steady = kind === "value" ? said?.replace(/ at 0x[\da-f]+>/gi, ">") : said;
    (report.steps.at(-1) ?? report.loading)[kind as RecordKind] = steady;
  }
  return report;
}

/**
 * A driver's run as if it were an ordinary program's: its output is what the answer should equal, and it has not crashed
 * if every error that it raised is of a type that the answer expects.
 */
export function readCallRun<Run extends RunResult<Uint8Array>>(
  run: Run,
  mode: CallMode,
  answer?: Uint8Array,
): Run & { call: CallReport } {
  const call = readReport(run.stdout, mode);
  const errors = call.steps.flatMap(({ raised }) => raised?.split(":")[0] ?? []);
  const expected = errors.length > 0 && answer ? decodeOutput(answer).split(TRACEBACK).slice(1) : [];
  const isExpected = (error: string, index: number): boolean => /[^\s:]+/.exec(expected[index] ?? "")?.[0] === error;
  const isHandled = call.isDone && errors.length > 0 && run.exitCode === 1 && errors.every(isExpected);
  const stdout = new TextEncoder().encode(callOutputOf(call));
  return { ...run, ...(isHandled && { exitCode: 0, stderr: new Uint8Array() }), stdout, call };
}

export function callOutputOf({ mode, steps }: CallReport): string {
  const judged = mode === "value" ? steps.slice(-1) : steps;
  return judged.map((step) => shownBy(step, mode)).join("");
}

/** A statement's part of the output. An interactive prompt shows what was printed, and no value that means nothing. */
export function shownBy({ output, value, raised }: CallStep, mode: CallMode): string {
  if (raised !== undefined) return `${TRACEBACK}\n${raised}\n`;
  if (mode === "value") return value === undefined ? "" : `${value}\n`;
  return value === undefined || value === "None" || value === "undefined" ? output : `${output}${value}\n`;
}
