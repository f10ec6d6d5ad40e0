import type { Diagnostics } from "./diagnostics.ts";

export const CSHARP_DIAGNOSTICS: Diagnostics = {
  firstError: /^(?<file>[^(\n]+)\((?<line>\d+),\d+\): error (?<detail>CS\d+: .*)/m,
  compileErrors: [
    [/^CS(?:0103|0246): [^']*'(?<name>[^']+)'/, "unknown-name"],
    [/^CS(?:1002|1026): (?<name>.)/, "missing-symbol"],
    [/^CS(?:1513|1010|1022)/, "unbalanced"],
    [/^CS1056/, "stray-character"],
    [/^CS0128: [^']*'(?<name>[^']+)'/, "declared-twice"],
    [/^CS0165: [^']*'(?<name>[^']+)'/, "uninitialised"],
    [/^CS(?:0029|0266): (?<detail>.*)/, "wrong-type"],
    [/^CS0161/, "missing-return"],
    [/^CS(?:0168|0219): [^']*'(?<name>[^']+)'/, "unused"],
  ],
  report: /^Unhandled exception\.|^Stack overflow\./m,
  frames: /^ +at .*\) in (?<file>.+):line (?<line>\d+)/gm,
  crashes: [
    [/^Stack overflow/, "recursion"],
    [/IndexOutOfRangeException|ArgumentOutOfRangeException: Index/, "out-of-range"],
    [/DivideByZeroException/, "division-by-zero"],
    [/NullReferenceException|ArgumentNullException/, "no-object", { idiom: "null" }],
    [
      /FormatException: The input string (?<detail>'.*') was not/,
      "not-a-number",
      { idiom: "Console.ReadLine().Split()" },
    ],
    [/OverflowException/, "overflow", { idiom: "long" }],
    [/KeyNotFoundException: The given key (?<name>'.*')/, "missing-key"],
    [/(?:File|Directory)NotFoundException: [^'\n]*'(?<name>.*)'/, "file-not-found"],
  ],
  outOfMemory: /^Out of memory\.|System\.OutOfMemoryException/m,
  pitfalls: [[/Cannot read keys when/, { code: "reads-past-end" }]],
  flush: "Console.Out.Flush()",
  idioms: {
    "return-zero": "Environment.Exit(0)",
    "wrapped-number": "long",
    decimals: ({ digits }) => `x.ToString("F${digits}")`,
    "leading-zeros": ({ digits }) => `n.ToString("D${digits}")`,
    "no-final-newline": "Console.WriteLine",
    "lost-fraction": "(double) a / b",
  },
  debugging: { flags: (course = ["-unsafe"]) => [...course, "-warn:0", "-optimize-", "-debug:embedded"] },
};
