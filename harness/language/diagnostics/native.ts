import type { Diagnostics, ErrorPattern } from "./diagnostics.ts";
import { checkedBuild, stoppingBuild, tracingBuild, unbufferedBuild, warningBuild } from "./native-builds.ts";

// The patterns fit both gcc's and clang's messages. A dot stands for a quotation mark, which differs between them.

export const C_STANDARD = "-std=gnu17";
export const CPP_STANDARD = "-std=gnu++2a";

const WINDOWS_HEADER = /\b(conio|windows)\.h(: No such|' file not)/i;
const WINDOWS_FUNCTION =
  /(undefined reference to|undeclared \w+|declaration of \w+) .(\w+_s|_?getch)\b|\w_s. was not declared/i;

const FLOATING = "(?:float|double|long double)";
const WHOLE = "(?:(?:long|short|unsigned|signed) )*(?:int|char|long|short)";
const formatMismatch = (wanted: string, given: string): RegExp =>
  new RegExp(`^format .*type .${wanted}.(?:, but| but).* has type .${given}[’']`);

const FAULTS: ErrorPattern[] = [
  [/^(?:variable )?.(?<name>[\w.]+). is (?:used uninitialized|uninitialized when)/, "uninitialised"],
  [formatMismatch("[\\w ]+ \\*", `(?:${WHOLE}|${FLOATING})`), "missing-address"],
  [formatMismatch(WHOLE, `(?:${FLOATING}|[\\w ]+ \\*)`), "wrong-format"],
  [formatMismatch(FLOATING, `(?:${WHOLE}|[\\w ]+ \\*)`), "wrong-format"],
  [formatMismatch("(?:int|float) \\*", "(?:double|float|char|long int|long) \\*"), "wrong-format"],
  [formatMismatch("(?:double|float|char) \\*", "(?:int|float) \\*"), "wrong-format"],
  [/^format .* expects a matching|^more '%' conversions/, "wrong-format"],
  [
    /^comparison with string literal|^result of comparison against a string/,
    "text-comparison",
    { idiom: "strcmp(a, b) == 0" },
  ],
];

const SUSPICIONS: ErrorPattern[] = [
  [/^suggest parentheses around assignment|^using the result of an assignment/, "assignment-as-condition"],
  [/clause does not guard|^misleading indentation|empty body in an .if|has empty body/, "unguarded"],
  [/^statement (?:with|has) no effect|^(?:expression|equality comparison) result unused/, "no-effect"],
  [
    /^control reaches end of non-void|^no return statement|^non-void function does not return/,
    "missing-return",
    { idiom: "return 0" },
  ],
];

const MAYBE_UNSET: ErrorPattern[] = [
  [/^(?:variable )?.(?<name>[\w.]+). may be (?:used )?uninitialized/, "uninitialised"],
];

const COMPILE_ERRORS: ErrorPattern[] = [
  [/^.for. loop initial declarations|variable declaration in for loop/, "loop-declaration"],
  [/mix(?:ed|ing) declarations and code/, "late-declaration"],
  [/^C\+\+ style comments|^\/\/ comments/, "line-comment"],
  [/variable length array/, "variable-length"],
  [/^(?:unused (?:variable|parameter)|variable|parameter) .(?<name>\w+).(?: set but not used)? \[-Werror/, "unused"],
  [/^(?:implicit declaration of|call to undeclared)(?: library)? function .(?<name>\w+)/, "unknown-function"],
  [/^.(?<name>\w+). (?:undeclared|was not declared)/, "unknown-name"],
  [/^use of undeclared identifier .(?<name>\w+)/, "unknown-name"],
  [/^expected .* at end of input|^expected '\}'/, "unbalanced"],
  [/^expected (?:.,. or )?.(?<name>[;)\]]). (?:before|after|at end)/, "missing-symbol"],
  [/^stray .* in program|^extended character|^unexpected character/, "stray-character"],
  [/^(?:redeclaration|redefinition) of .(?<name>\w+)[’']/, "declared-twice"],
  [/^too (?:few|many) arguments to function/, "argument-count"],
  ...FAULTS,
  ...SUSPICIONS,
  ...MAYBE_UNSET,
  [/^(?<detail>.*) \[-Werror[=,]/, "forbidden-warning"],
];

const CRASHES: ErrorPattern[] = [
  [/^judge: cannot open (?<name>.*)/, "file-not-found"],
  [/error: index (?<index>-?\d+) out of bounds for type '[^['\n]*\[(?<size>\d+)?/, "out-of-range"],
  [/__n < this->size\(\)|__pos <= size\(\)|std::out_of_range/, "out-of-range"],
  [/AddressSanitizer: [\w-]*buffer-(?:over|under)flow/, "out-of-bounds"],
  [/AddressSanitizer: (?:heap-use-after-free|attempting double-free|stack-use-after)/, "freed-memory"],
  [/AddressSanitizer: stack-overflow/, "recursion"],
  [/AddressSanitizer: (?:SEGV|BUS)|error: .* null pointer/, "bad-pointer"],
  [/error: division by zero/, "division-by-zero"],
  [/error: signed integer overflow/, "overflow", { idiom: "long long" }],
  [/error: execution reached the end of a value-returning/, "missing-return"],
];

export const C_DIAGNOSTICS: Diagnostics = {
  ...nativeDiagnostics(C_STANDARD, {
    decimals: ({ digits }) => `printf("%.${digits}f", x)`,
    "leading-zeros": ({ digits }) => `printf("%0${digits}d", n)`,
    "no-final-newline": 'printf("\\n")',
  }),
  outOfMemory: /Cannot allocate memory/,
  flush: "fflush(stdout)",
  tracing: tracingBuild(C_STANDARD),
};

export const CPP_DIAGNOSTICS: Diagnostics = {
  ...nativeDiagnostics(CPP_STANDARD, {
    decimals: ({ digits }) => `cout << fixed << setprecision(${digits})`,
    "leading-zeros": ({ digits }) => `cout << setfill('0') << setw(${digits})`,
    "no-final-newline": "cout << endl",
  }),
  outOfMemory: /std::bad_alloc/,
  flush: "std::cout << std::endl",
};

function nativeDiagnostics(standard: string, idioms: Diagnostics["idioms"]): Diagnostics {
  return {
    firstError: /^(?<file>[^:\n]+):(?<line>\d+):\d+: (?:fatal )?error: (?<detail>.*)/m,
    compileErrors: COMPILE_ERRORS,
    report: /^(?:judge: cannot open |.*: runtime error: |==\d+==ERROR: |.*: Assertion .* failed|terminate called)/m,
    frames:
      /^(?: +#\d+ 0x\w+ in (?:.*\)(?: const)?|\S+) )?(?<file>[^:\n]+):(?<line>\d+)(?::\d+: runtime error|(?::\d+)?$)/gm,
    crashes: CRASHES,
    pitfalls: [
      [WINDOWS_HEADER, { code: "windows-only" }],
      [WINDOWS_FUNCTION, { code: "windows-only" }],
    ],
    idioms: { "return-zero": "return 0", "wrapped-number": "long long", "lost-fraction": "(double) a / b", ...idioms },
    stopping: stoppingBuild(standard),
    unbuffering: unbufferedBuild(standard),
    checks: {
      warnings: warningBuild(standard),
      warning: /^(?<file>[^:\n]+):(?<line>\d+):\d+: warning: (?<detail>.*)/gm,
      faults: FAULTS,
      suspicions: SUSPICIONS,
      maybeUnset: MAYBE_UNSET,
      build: (sanitized, filling) => checkedBuild(standard, sanitized, filling),
    },
  };
}
