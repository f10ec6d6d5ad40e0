import type { Diagnostics } from "./diagnostics.ts";
import { JAVA_COMPILE_ERRORS, JAVA_CRASHES } from "./java-errors.ts";
import { JAVA_TRAPS } from "./java-traps.ts";

/** The JVM would write its threads' stacks to stdout. */
const DUMP_TO_STDERR = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+DisplayVMOutputToStderr"];

export const JAVA_DIAGNOSTICS: Diagnostics = {
  // A warning counts only under -Werror, when no error has a line.
  firstError:
    /^(?<file>[^:\n]+):(?<line>\d+): (?:error|warning(?![\s\S]*:\d+: error:)): (?<detail>.*(?:\n.*\n.*\n +symbol: .*(?:\n +location: .*)?)?)/m,
  compileErrors: JAVA_COMPILE_ERRORS,
  report: /^Exception in thread "|^"main" #|^Error: Main method/m,
  // Frames of the Java library do not fit, because they have a module's name and a slash: java.base/java.util.Scanner.
  frames: /^\s+at [^\s/(]+\((?<file>[^()/:\n]+):(?<line>\d+)\)/gm,
  crashes: JAVA_CRASHES,
  traps: JAVA_TRAPS,
  outOfMemory: /java\.lang\.OutOfMemoryError(?!: unable to create)|Too small (maximum|initial) heap/,
  uncaught: /^Exception in thread "/m,
  pitfalls: [[/java\.util\.NoSuchElementException\b.*\s+at \S*Scanner/, { code: "reads-past-end" }]],
  flush: "System.out.flush()",
  idioms: {
    "return-zero": "System.exit(0)",
    "wrapped-number": "long",
    decimals: ({ digits }) => `System.out.printf("%.${digits}f", x)`,
    "leading-zeros": ({ digits }) => `System.out.printf("%0${digits}d", n)`,
    "no-final-newline": "System.out.println",
    "lost-fraction": "(double) a / b",
  },
  stopping: { command: (usual) => usual.toSpliced(1, 0, ...DUMP_TO_STDERR), stopSignal: "SIGQUIT" },
};
