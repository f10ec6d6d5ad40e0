// All that findings need from outside. Nothing in this folder starts a process; ../instrument.ts does that for it.

import type { CaseResult } from "../../judge/result.ts";
import type { Diagnostics, Instrumentation } from "../../language/diagnostics/diagnostics.ts";
import type { SourceTexts } from "../../language/language.ts";
import type { RunResult } from "../../launch/launch.ts";
import type { CaseData } from "../../problem/model.ts";

/** What a program did on one case when it was judged. */
export interface CaseRun {
  /** Reads the case again, so that a problem's inputs need not all stay in memory. */
  read(): CaseData<Uint8Array>;
  result: CaseResult;
  /** Left out when the output is longer than `MAX_KEPT_BYTES`. */
  output?: Uint8Array;
  /** Whether the reader may see the case. Only then may a finding quote what the program printed on it. */
  isShown: boolean;
}

export const MAX_KEPT_BYTES = 1 << 16;

/** Visible cases come first, because a finding may quote them. */
export function failedRuns(caseRuns: CaseRun[]): CaseRun[] {
  const failed = caseRuns.filter(({ result }) => result.verdict !== "AC");
  return failed.sort((a, b) => Number(b.result.visible) - Number(a.result.visible));
}

/** The start of a case's input, for the faults that depend on its shape. */
export function inputOf(caseRun: CaseRun | undefined): string {
  return new TextDecoder().decode(caseRun?.read().input.subarray(0, MAX_KEPT_BYTES));
}

/** A program's source, in a language whose errors we can read. */
export interface ProgramSource {
  diagnostics: Diagnostics;
  entry: string;
  /** The sets of files that the build may have used, the smallest first. Each has the entry. */
  fileSets(): Iterable<SourceTexts>;
  /** The files of the first set that are no part of this program, such as other exercises in its folder. */
  unrelated?: string[];
}

/** A program that has been built, and the means to build it again with instrumentation. */
export interface DiagnosisContext {
  source: ProgramSource;
  isInteractive: boolean;
  /** Gives no program when this instrumentation cannot be had, as where the sanitizers are not installed. */
  instrument(instrumentation: Instrumentation): Promise<InstrumentedProgram | undefined>;
  /** What the compiler prints when it builds the program with this instrumentation. */
  compilerOutput(instrumentation: Instrumentation): Promise<string>;
}

export interface InstrumentedProgram {
  /** What the build made. */
  files: Map<string, Uint8Array>;
  run(data: CaseData<Uint8Array>): Promise<RunResult<Uint8Array>>;
}
