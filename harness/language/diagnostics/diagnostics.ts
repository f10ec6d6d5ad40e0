import type { Fault, FaultValues } from "../../message/fault.ts";
import type { Message } from "../../message/message.ts";
import type { OutputHint } from "../../message/output-hint.ts";
import type { BlockStyle } from "../outline.ts";

/** How to read what a language's tools say of a failure, and how to make them say more. */
export interface Diagnostics {
  /** The default is "braces". */
  layout?: BlockStyle;
  /** Finds the first error of a build, with the groups `detail` and, if the tool gives them, `file` and `line`. */
  firstError: RegExp;
  /** Patterns for the first error's `detail`. */
  compileErrors: ErrorPattern[];
  /** Finds where the report of a crash, or of a run that we stopped, begins in stderr. */
  report: RegExp;
  /** Finds the stack frames in a report, with the groups `file` and `line`. */
  frames: RegExp;
  /** True where, as in Python, the innermost frame and the report that counts come last instead of first. */
  innermostLast?: boolean;
  /** Patterns for a crash's report. */
  crashes: ErrorPattern[];
  /** What the runtime prints when it runs out of memory before our limit stops it. */
  outOfMemory?: RegExp;
  /** What the runtime prints for an exception that nothing caught. */
  uncaught?: RegExp;
  /** Habits that work in a student's IDE and fail before a judge, such as a final `input()` that keeps a window open. */
  pitfalls: [report: RegExp, hint: Message][];
  /** Faults that show in the source itself. The first that fits a symptom counts. */
  traps?: Trap[];
  /** The code that flushes the output, for the hint to a program that waits for an interactor. */
  flush?: string;
  /** The code that a hint suggests, by the hint's code. */
  idioms: Partial<Record<OutputHint | "return-zero", Idiom>>;
  /** The names that the build gives to a source file, where they differ from the student's. */
  stagedAs?(path: string, text: string): string[];
  /** Maps a frame in a built file back to the source, as a source map does. */
  original?(frame: Frame, built: Map<string, Uint8Array>): Frame | undefined;
  /** Makes a crash report its line, where an ordinary run does not. */
  debugging?: Instrumentation;
  /** Makes a run that we stop at a limit report the line that it was on. */
  stopping?: Instrumentation;
  /** Makes a run print `file:line`, between `TRACE_START` and `TRACE_END`, after each piece of output. */
  tracing?: Instrumentation;
  /** Makes a run hold back none of its output, which shows whether a flush is what it lacks. */
  unbuffering?: Instrumentation;
  /** For C and C++, where a fault need not crash the program. */
  checks?: RuntimeChecks;
}

/** In a list, the first pattern that fits counts. Its named groups become the message's values. */
export type ErrorPattern = [pattern: RegExp, fault: Fault, details?: PatternDetails];

export interface PatternDetails {
  idiom?: string;
  /**
   * What the program must have for the advice to be true of it. The pattern fits only if this gives true, or more
   * values for the message. On a hidden case those are dropped, like the captured ones.
   */
  when?(site: Site, captured: Record<string, string>): boolean | FaultValues | undefined;
}

/** The file and the line of the student's source that a finding is about. With no line, the site is a whole file. */
export interface Site {
  file: string;
  /** The whole file, as it was written and without its comments and string literals. Offsets are the same in both. */
  text: string;
  code: string;
  layout?: BlockStyle;
  /** The paths of the program's files, this one included. */
  files: string[];
  /** The start of a failed case's input. A compile error has none. */
  input?: string;
  /** `start` is the line's offset in the file. */
  line?: { number: number; start: number; text: string; code: string };
}

/** A fault that is told only of a program that shows its symptom, since the same code may do no harm in another. */
export interface Trap extends PatternDetails {
  /**
   * The codes of the findings that this one replaces. In a finding about the exit status, it replaces only the advice.
   * "unexplained" stands for a failed run in which no fault was found.
   */
  symptoms: (Message["code"] | "unexplained")[];
  /** Searched for in each file's `code`. The finding is on the line where the match starts, and its groups become values. */
  pattern: RegExp;
  fault: Fault;
}

/** `digits` is how many decimals, or digits with leading zeros, the answer has. `code` is the program's. */
export type Idiom = string | ((program: { digits: number; code: string }) => string);

export interface Frame {
  file: string;
  line: number;
  column?: number;
}

/** Another way to build or to run a program, which makes it report more. */
export interface Instrumentation {
  /** The compiler flags of a second build. Without this function, the build that was judged is run. */
  flags?(courseFlags: string[] | undefined): string[];
  /** Files to put beside the sources in the second build. */
  files?: Record<string, string>;
  command?(usual: string[]): string[];
  env?: Record<string, string>;
  stopSignal?: string;
}

export interface RuntimeChecks {
  /** A build that is made only for the compiler's warnings. */
  warnings: Instrumentation;
  /** Finds each warning, with the groups `file`, `line` and `detail`. */
  warning: RegExp;
  /** Warnings of what is always a fault, such as a `scanf` without `&`. */
  faults: ErrorPattern[];
  /** Warnings of code that may be meant, such as `if (a = b)`. */
  suspicions: ErrorPattern[];
  /** Warnings of a variable that may have no value. */
  maybeUnset: ErrorPattern[];
  /** A build with the sanitizers or without. `filling` is what unset variables start with. */
  build(sanitized: boolean, filling?: "pattern" | "zero"): Instrumentation;
}

/** An integer that is too large for 64 bits. */
export const HUGE_NUMBER = /(?<![\d.])0*[1-9]\d{19}/;

export const TRACE_START = "\x1e";
export const TRACE_END = "\x1f";

/** An instrumented program writes this line to stderr if it has met the end of its input. */
export const INPUT_ENDED = "judge: the input has ended";
