import type { Diagnostics, Idiom } from "./diagnostics.ts";
import { checkedBuild, stoppingBuild, tracingBuild, unbufferedBuild, warningBuild } from "./native-builds.ts";
import { COMPILE_ERRORS, CRASHES, FAULTS, MAYBE_UNSET, SUSPICIONS, TRAPS } from "./native-errors.ts";

export const C_STANDARD = "-std=gnu17";
export const CPP_STANDARD = "-std=gnu++2a";

const WINDOWS_HEADER = /\b(conio|windows)\.h(: No such|' file not)/i;
const WINDOWS_FUNCTION =
  /(undefined reference to|undeclared \w+|declaration of \w+) .(\w+_s|_?getch)\b|\w_s. was not declared/i;

const PRINTF_IDIOMS = {
  decimals: ({ digits }) => `printf("%.${digits}f", x)`,
  "leading-zeros": ({ digits }) => `printf("%0${digits}d", n)`,
  "no-final-newline": () => 'printf("\\n")',
} satisfies Diagnostics["idioms"];

export const C_DIAGNOSTICS: Diagnostics = {
  ...nativeDiagnostics(C_STANDARD, PRINTF_IDIOMS),
  outOfMemory: /Cannot allocate memory/,
  flush: "fflush(stdout)",
  tracing: tracingBuild(C_STANDARD),
};

export const CPP_DIAGNOSTICS: Diagnostics = {
  ...nativeDiagnostics(CPP_STANDARD, {
    decimals: coutOrPrintf("decimals", (digits) => `cout << fixed << setprecision(${digits})`),
    "leading-zeros": coutOrPrintf("leading-zeros", (digits) => `cout << setfill('0') << setw(${digits})`),
    "no-final-newline": coutOrPrintf("no-final-newline", () => "cout << endl"),
  }),
  outOfMemory: /std::bad_alloc/,
  flush: "std::cout << std::endl",
};

/** A C++ program that never uses cout gets the advice for printf. */
function coutOrPrintf(hint: keyof typeof PRINTF_IDIOMS, withCout: (digits: number) => string): Idiom {
  return (program) => (/\bcout\b/.test(program.code) ? withCout(program.digits) : PRINTF_IDIOMS[hint](program));
}

function nativeDiagnostics(standard: string, idioms: Diagnostics["idioms"]): Diagnostics {
  return {
    // The compiler's errors may have no column, and the linker's have no line.
    firstError:
      /(?:^(?<file>[^:\n]+):(?<line>\d+):(?:\d+:)? (?:fatal )?error: |(?=undefined (?:reference to|symbol:) ))(?<detail>.*)/m,
    compileErrors: COMPILE_ERRORS,
    report: /^(?:judge: cannot open |.*: runtime error: |==\d+==ERROR: |.*: Assertion .* failed|terminate called)/m,
    frames:
      /^(?: +#\d+ 0x\w+ in (?:.*\)(?: const)?|\S+) )?(?<file>[^:\n]+):(?<line>\d+)(?::\d+: runtime error|(?::\d+)?$)/gm,
    crashes: CRASHES,
    traps: TRAPS,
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
