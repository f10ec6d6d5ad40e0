// Records a Python program's steps on a failed case, around the place where it goes wrong.
import { offsetOf } from "../diagnose/findings/printing-line.ts";
import { findSlippedStep } from "../judge/calls/check.ts";
import { readReport, shownBy } from "../judge/calls/report.ts";
import type { CaseResult } from "../judge/result.ts";
import { type CallMode, RECORD_END, RECORD_START } from "../language/calls/records.ts";
import type { CaseData } from "../problem/model.ts";
import { decodeOutput } from "../text/output.ts";
import type { PracticeExercise, Sources } from "./model.ts";
import RECORDER from "./steps.py";
import type { Build } from "./toolchain.ts";

export type Variables = [name: string, value: string][];

/** One line that has run, with what it left. */
export interface Step {
  file: string;
  line: number;
  /** How many bytes have been printed so far. */
  printed: number;
  globals: Variables;
  function?: string;
  locals?: Variables;
  returned?: string;
  raised?: string;
}

export interface Recording {
  steps: Step[];
  /** How many steps came before those that are kept, and whether more came after. */
  skipped: number;
  isCut: boolean;
  /** The index of the step that printed the first wrong character or returned the wrong value, or else of the last. */
  wrongStep: number;
  /** The output after a step, in two parts: before the first wrong character, and from there on. */
  outputAt(step: Step): [right: string, wrong: string];
}

const STEPS_BEFORE = 900;
const STEPS_AFTER = 100;
/** Tracing slows a program several times. */
const SECONDS = 15;

/** Gives nothing if the run is too long to trace. */
export async function recordSteps(
  build: Build,
  exercise: PracticeExercise,
  sources: Sources,
  data: CaseData<Uint8Array>,
  result: CaseResult,
): Promise<Recording | undefined> {
  const limits = { ...exercise.limits, timeLimit: SECONDS };
  const text = decodeOutput((await build.run(data, { limits })).stdout);
  const wrongAt = new TextEncoder().encode(text.slice(0, findWrongOffset(text, exercise, data, result))).length;

  async function trace(
    from: number,
    to: number,
  ): Promise<{ count: number; steps: Step[]; stdout: Uint8Array } | undefined> {
    const prelude = `FILES = ${JSON.stringify([...sources.texts.keys()])}
WRONG_AT = ${wrongAt}
KEPT = range(${from}, ${to})
${RECORDER}`;
    const { collected, stdout } = await build.run(data, { limits, prelude, collect: "judge-steps" });
    const [json] = collected.values();
    return json && { ...JSON.parse(decodeOutput(json)), stdout };
  }

  // Counting is quick, and tells which steps are worth the cost of recording their variables.
  const counted = await trace(0, 0);
  const skipped = Math.max(0, (counted?.count ?? 0) - STEPS_BEFORE);
  const recorded = counted && (await trace(skipped, counted.count + STEPS_AFTER));
  if (!recorded || recorded.steps.length === 0) return undefined;
  const { steps, count, stdout } = recorded;
  const printedBy = (from: number, to: number): string => decodeOutput(stdout.subarray(from, to)).replace(RECORDS, "");
  return {
    steps,
    skipped,
    isCut: count > skipped + steps.length,
    wrongStep: Math.max(0, Math.min(counted.count - skipped, steps.length) - 1),
    outputAt: ({ printed }) => [printedBy(0, Math.min(printed, wrongAt)), printedBy(wrongAt, printed)],
  };
}

const RECORDS = new RegExp(`${RECORD_START}[^${RECORD_END}]*${RECORD_END}`, "g");

/** The offset in all that the run printed, a driver's records included, at which the run has gone wrong. */
function findWrongOffset(
  text: string,
  { calls, comparison }: PracticeExercise,
  data: CaseData<Uint8Array>,
  { message }: CaseResult,
): number {
  if (calls) return findWrongCall(text, calls, data.comparison ?? comparison, data, message);
  // Where the output only ends too soon, no character of it is wrong.
  return message?.code === "difference" && message.actual ? offsetOf(message, text) : text.length;
}

function findWrongCall(
  text: string,
  mode: CallMode,
  comparison: PracticeExercise["comparison"],
  { answer }: CaseData<Uint8Array>,
  message: CaseResult["message"],
): number {
  const call = readReport(new TextEncoder().encode(text), mode);
  const wrongValue = answer && findSlippedStep(call, answer, comparison);
  const starts = Array.from(text.matchAll(RECORDS)).filter(([record]) => record.startsWith(`${RECORD_START}step `));
  const shown = call.steps.map((step) => shownBy(step, mode));
  let left = message?.code === "difference" ? offsetOf(message, shown.join("")) : Number.POSITIVE_INFINITY;
  for (const [index, step] of call.steps.entries()) {
    const { 0: record = "", index: start = 0 } = starts[index] ?? {};
    const length = shown[index]?.length ?? 0;
    // A statement's value or error is recorded right after what it printed.
    const isCrash = message?.code === "crash" && step.raised !== undefined;
    if (step === wrongValue || isCrash || left < length)
      return start + record.length + Math.min(left, step.output.length);
    left -= length;
  }
  return text.length;
}
