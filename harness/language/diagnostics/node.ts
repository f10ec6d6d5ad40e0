import type { Diagnostics, Instrumentation } from "./diagnostics.ts";

const STOPPING: Instrumentation = { command: (usual) => usual.toSpliced(1, 0, "--trace-sigint"), stopSignal: "SIGINT" };
const MAPPED: Instrumentation = {
  flags: (course = []) => [...course, "--sourcemap=inline", "--sources-content=false"],
};

export const JAVASCRIPT_DIAGNOSTICS: Diagnostics = {
  firstError: /^(?:file:\/\/)?(?<file>.+):(?<line>\d+)$[\s\S]*?^(?<detail>SyntaxError: .*)/m,
  compileErrors: [
    [/Unexpected end of (?:input|file)|Unterminated string/, "unbalanced"],
    [/(?:missing|Expected) "?(?<name>[;)\]])"? /, "missing-symbol"],
    [/["'](?<name>[^"']+)["'] has already been declared/, "declared-twice"],
  ],
  report: /^\w*Error(?: \[\w+\])?: |^KEYBOARD_INTERRUPT/m,
  frames: /^ +at (?:[^(\n]*\()?(?:file:\/\/)?(?<file>(?:\/?\w:)?[^:\n]+):(?<line>\d+):(?<column>\d+)/gm,
  crashes: [
    [/^TypeError: Cannot (?:read|set) propert\w+ of (?:undefined|null)/, "no-object", { idiom: "undefined" }],
    [/^ReferenceError: (?<name>prompt|alert|confirm|document|window) is not defined/, "browser-only"],
    [/^ReferenceError: (?:Cannot access ')?(?<name>[^\s']+)(?: is not defined|' before)/, "unset-name"],
    [/^TypeError: (?<name>.*) is not a function$/m, "no-member"],
    [/^RangeError: Maximum call stack/, "recursion"],
    [/^RangeError: Division by zero/, "division-by-zero"],
    [/^SyntaxError: Cannot convert (?<detail>.*) to a BigInt/, "not-a-number"],
    [/^Error: ENOENT: .*, open '(?<name>.*)'/, "file-not-found"],
    [/^TypeError: (?<detail>Cannot mix BigInt.*|.* is not iterable)/, "wrong-type"],
  ],
  outOfMemory: /JavaScript heap out of memory|Array buffer allocation failed/,
  uncaught: /^Node\.js v\d/m,
  pitfalls: [[/Cannot find (module|package) '[^./]|Could not resolve "[^./]/, { code: "missing-module" }]],
  flush: 'fs.writeSync(1, line + "\\n")',
  idioms: {
    "return-zero": "process.exit(0)",
    decimals: ({ digits }) => `x.toFixed(${digits})`,
    "leading-zeros": ({ digits }) => `String(n).padStart(${digits}, "0")`,
    "no-final-newline": "console.log",
    "trailing-space": 'values.join(" ")',
  },
  stopping: STOPPING,
};

export const TYPESCRIPT_DIAGNOSTICS: Diagnostics = {
  ...JAVASCRIPT_DIAGNOSTICS,
  firstError: /\[ERROR\] (?<detail>.*)\s+^ +(?<file>[^:\n]+):(?<line>\d+):\d+:/m,
  debugging: MAPPED,
  stopping: { ...STOPPING, ...MAPPED },
};
