import type { Fault } from "../../message/fault.ts";
import type { Relation } from "../../message/hint.ts";
import type { Files } from "../../system/files.ts";

/** How to read what a language's tools say of a failure, and how to make them say more. */
export interface Diagnostics {
  /** Finds the first error of a build, with the groups `file`, `line` and `detail`. */
  firstError: RegExp;
  /** Tried on that error's `detail`. */
  compileErrors: ErrorPattern[];
  /** Finds where the report of a crash, or of a stop, begins in stderr. */
  report: RegExp;
  /** Finds the places in a report, with the groups `file` and `line`. */
  frames: RegExp;
  /** The innermost frame, and the report that counts, come last instead of first. */
  innermostLast?: boolean;
  /** Tried on a report. */
  crashes: ErrorPattern[];
  /** The names under which the build puts a file, where they are not its own. */
  stagedAs?(path: string, text: string): string[];
  /** Leads from a place in what was built back to the source. */
  original?(frame: Frame, built: Files): Frame | undefined;
  /** The remedies that are a piece of code. */
  idioms: Partial<Record<Relation | "return-zero", string>>;
  /** Makes a crash report its line, where an ordinary run does not. */
  debugging?: Instrumentation;
  /** Makes a run that is stopped report where it was. */
  stopping?: Instrumentation;
  /** Makes a run write its place, between `MARKS`, after each piece of output. */
  tracing?: Instrumentation;
  /** For a language that lets faults pass in silence. */
  checks?: RuntimeChecks;
}

/** The first that fits counts. A pattern's named groups are the message's particulars. */
export type ErrorPattern = [pattern: RegExp, fault: Fault, idiom?: string];

export interface Frame {
  file: string;
  line: number;
  column?: number;
}

/** Another way to build or to run a program. */
export interface Instrumentation {
  /** The flags of a second build, given the course's. Without them, the judged build is run. */
  flags?(course: string[] | undefined): string[];
  /** Put beside the sources in that build. */
  files?: Record<string, string>;
  command?(usual: string[]): string[];
  env?: Record<string, string>;
  stopSignal?: string;
}

export interface RuntimeChecks {
  /** A build that is never run. What it says is read with `warning`. */
  warnings: Instrumentation;
  /** Finds each warning, with the groups `file`, `line` and `detail`. */
  warning: RegExp;
  /** Warnings of what is always a fault, of what may be a slip, and of a variable that may have no value. */
  faults: ErrorPattern[];
  slips: ErrorPattern[];
  maybeUnset: ErrorPattern[];
  /** A build with the sanitizers or without, which fills unset variables in one of two ways or not at all. */
  checked(sanitized: boolean, filling?: "pattern" | "zero"): Instrumentation;
}

/** Around `file:line` in a traced output. */
export const MARKS = ["\x1e", "\x1f"] as const;

/** A probe writes this line to stderr if the program has met the end of its input. */
export const INPUT_ENDED = "judge: the input has ended";
