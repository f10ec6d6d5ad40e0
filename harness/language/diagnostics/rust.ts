import type { Diagnostics } from "./diagnostics.ts";

export const RUST_DIAGNOSTICS: Diagnostics = {
  firstError: /^error(?:\[\w+\])?: (?<detail>.*)\n +--> (?<file>[^:\n]+):(?<line>\d+)/m,
  compileErrors: [
    [/^cannot find \w+ `(?<name>[^`]+)`/, "unknown-name"],
    [/^expected `(?<name>;)`/, "missing-symbol"],
    [/unclosed delimiter|closing delimiter/, "unbalanced"],
    [/^(?<detail>mismatched types)/, "wrong-type"],
  ],
  report: /^thread '.*(?:panicked at|overflowed its stack)/m,
  frames: /panicked at (?:'.*', )?(?<file>[^:\n]+):(?<line>\d+)/g,
  crashes: [
    [/the len is (?<size>\d+) but the index is (?<index>\d+)/, "out-of-range"],
    [/divide by zero|divisor of zero/, "division-by-zero"],
    [/overflowed its stack/, "recursion"],
    [/Parse(?:Int|Float)Error/, "not-a-number", { idiom: "line.split_whitespace()" }],
    [/on a `None` value/, "no-object", { idiom: "None" }],
    [/kind: NotFound/, "file-not-found"],
  ],
  outOfMemory: /^memory allocation of \d+ bytes failed/m,
  uncaught: /^thread '.*panicked at/m,
  pitfalls: [[/undeclared crate|unlinked crate|can't find crate|missing crate/, { code: "missing-module" }]],
  idioms: {
    "return-zero": "std::process::exit(0)",
    "wrapped-number": "i64",
    decimals: ({ digits }) => `println!("{:.${digits}}", x)`,
    "leading-zeros": ({ digits }) => `println!("{:0${digits}}", n)`,
    "no-final-newline": "println!",
    "lost-fraction": "a as f64 / b as f64",
  },
};
