import type { Diagnostics } from "./diagnostics.ts";

export const GO_DIAGNOSTICS: Diagnostics = {
  firstError: /^(?<file>[^:\n]+\.go):(?<line>\d+):\d+: (?<detail>.*)/m,
  compileErrors: [
    [/^undefined: (?<name>\S+)/, "unknown-name"],
    [/^declared and not used: (?<name>\S+)/, "unused"],
    [/^"?(?<name>[^\s"]+)"? (?:imported and|declared (?:and|but)) not used/, "unused"],
    [/^missing return/, "missing-return"],
    [/unexpected EOF/, "unbalanced"],
    [/^(?:not enough|too many) arguments/, "argument-count"],
  ],
  report: /^panic: |^fatal error: |^SIGQUIT: /m,
  frames: /^\t(?<file>[^:\n]+):(?<line>\d+)/gm,
  crashes: [
    [/index out of range \[(?<index>-?\d+)\](?: with length (?<size>\d+))?|slice bounds out of/, "out-of-range"],
    [/integer divide by zero/, "division-by-zero"],
    [/nil pointer dereference|entry in nil map/, "no-object", { idiom: "nil" }],
    [/^fatal error: stack overflow/, "recursion"],
    [/open (?<name>.*): no such file/, "file-not-found"],
  ],
  outOfMemory: /^fatal error: (runtime: )?(out of memory|cannot allocate memory)/m,
  uncaught: /^goroutine \d+ \[/m,
  pitfalls: [[/no required module provides package|cannot find module providing/, { code: "missing-module" }]],
  idioms: {
    "return-zero": "os.Exit(0)",
    decimals: ({ digits }) => `fmt.Printf("%.${digits}f", x)`,
    "leading-zeros": ({ digits }) => `fmt.Printf("%0${digits}d", n)`,
    "no-final-newline": "fmt.Println",
    "lost-fraction": "float64(a) / float64(b)",
  },
  stopping: { stopSignal: "SIGQUIT" },
};
