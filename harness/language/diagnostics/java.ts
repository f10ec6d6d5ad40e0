import type { Diagnostics } from "./diagnostics.ts";

/** The JVM would write its threads' stacks to stdout. */
const DUMP_TO_STDERR = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+DisplayVMOutputToStderr"];

export const JAVA_DIAGNOSTICS: Diagnostics = {
  firstError: /^(?<file>[^:\n]+):(?<line>\d+): (?:error|warning): (?<detail>.*(?:\n.*\n.*\n +symbol: .*)?)/m,
  compileErrors: [
    [/^cannot find symbol[\s\S]*symbol: +\w+ (?<name>[^\s(]+)/, "unknown-name"],
    [/^'(?<name>[;)\]])' expected/, "missing-symbol"],
    [/^reached end of file|^unclosed/, "unbalanced"],
    [/^illegal character/, "stray-character"],
    [/^variable (?<name>\S+) is already defined/, "declared-twice"],
    [/^variable (?<name>\S+) might not have been initialized/, "uninitialised"],
    [/^incompatible types: (?<detail>.*)/, "wrong-type"],
    [/^missing return statement/, "missing-return"],
  ],
  report: /^Exception in thread "|^"main" #/m,
  // Frames of the Java library do not fit, because they have a module's name and a slash: java.base/java.util.Scanner.
  frames: /^\s+at [^\s/(]+\((?<file>[^()/:\n]+):(?<line>\d+)\)/gm,
  crashes: [
    [/IndexOutOfBoundsException(?:: Index (?<index>-?\d+) out of bounds for length (?<size>\d+))?/, "out-of-range"],
    [/ArithmeticException: .*by zero/, "division-by-zero"],
    [/NullPointerException/, "no-object", { idiom: "null" }],
    [/StackOverflowError/, "recursion"],
    [/NumberFormatException(?:: For input string: (?<detail>.*))?|InputMismatchException/, "not-a-number"],
    [/(?:FileNotFound|NoSuchFile)Exception: (?<name>.*?)(?: \(No such file.*)?$/m, "file-not-found"],
    [/IllegalFormatConversionException|MissingFormatArgumentException/, "wrong-format"],
  ],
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
