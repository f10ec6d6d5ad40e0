// What gcc, clang and the sanitizers say of a C or C++ program. A dot stands for a quotation mark, which differs between them.

import { onLine, onWrittenLine } from "./conditions.ts";
import type { ErrorPattern, Trap } from "./diagnostics.ts";
import {
  belongsToStd,
  hasExtraAddress,
  inputHasHugeNumber,
  intendedHeader,
  intendedName,
  isDefinedBelow,
  isInMain,
  isMisspeltMain,
  isOutsideMain,
  lacksAddress,
  missingInclude,
  neverReturnsValue,
  onlyFailingExit,
  readsHugeNumber,
  readsWordIntoChar,
  rightConversion,
  unmatchedFormatText,
} from "./native-source.ts";

const FLOATING = "(?:float|double|long double)";
const WHOLE = "(?:(?:long|short|unsigned|signed) )*(?:int|char|long|short)";
const ANY_TYPE = "[^’']+";

const NO_RETURN = /^control reaches end of non-void|^no return statement|^non-void function does not return/;
const NO_EFFECT = /^statement (?:with|has) no effect|^value computed is not|^(?:expression|equality comparison) result/;
const POINTER_FOR_INTEGER = /integer from pointer|between pointer and integer|pointer to integer conversion/;
const SEVERAL_CHARACTERS = /^multi-character character constant|^character constant too long/;
const UNDECLARED_FUNCTION =
  /^(?:implicit declaration of|call to undeclared|implicitly declaring)(?: library)? function .(?<name>\w+)/;
const UNDEFINED_FUNCTION = /^undefined (?:reference to .|symbol: )(?<name>\w+)(?:[('’]|$)/;
const UNDECLARED_NAME =
  /^(?=.\w+. (?:undeclared|was not declared|does not name a type)|use of undeclared identifier|unknown type name)[a-z ]*.(?<name>\w+)(?:.*did you mean .(?<suggestion>\w+))?/;

export const FAULTS: ErrorPattern[] = [
  [
    /^(?:variable )?.(?<name>[\w.]+). is (?:used uninitialized(?! whenever '?(?:if|for|while|do|switch|[?&|]))|uninitialized when)/,
    "uninitialised",
  ],
  ...formatMismatch("[\\w ]+ \\*", `(?:${WHOLE}|${FLOATING})`),
  ...formatMismatch(WHOLE, `(?:${FLOATING}|[\\w ]+ \\*)`),
  ...formatMismatch(FLOATING, `(?:${WHOLE}|[\\w ]+ \\*)`),
  ...formatMismatch("(?:int|float) \\*", "(?:double|float|char|long int|long) \\*"),
  ...formatMismatch("(?:double|float|char) \\*", "(?:int|float) \\*"),
  [SEVERAL_CHARACTERS, "single-quotes", onWrittenLine(/\b(?:printf|scanf|puts)\s*\(\s*'/)],
  [/^(?:unknown|invalid) conversion/, "scanf-precision", onWrittenLine(/\bscanf\s*\([^;]*%\d*\.\d/)],
  [/^format .* expects a matching|^more '%' conversions/, "format-count"],
  [
    /^comparison with string literal|^result of comparison against a string/,
    "text-comparison",
    { idiom: "strcmp(a, b) == 0" },
  ],
];

export const SUSPICIONS: ErrorPattern[] = [
  [/^suggest parentheses around assignment|^using the result of an assignment/, "assignment-as-condition"],
  [/clause does not guard|^misleading indentation|empty body in an .if|has empty body/, "unguarded"],
  [
    /^comparisons like .X<=Y<=Z|^chained comparison|^comparison of constant .* with boolean expression/,
    "chained-comparison",
  ],
  [/^too many arguments for format|^data argument not used/, "format-count"],
  [NO_EFFECT, "else-condition", onLine(/\belse\s*\(/, "else if")],
  [NO_EFFECT, "compares-only", onLine(/(?:^|[;{)]|\belse|\bfor\s*\()\s*[\w.[\]]+\s*==/)],
  // A bare counter at the start of a for does no harm, so only a course that forbids it hears of it.
  [NO_EFFECT, "no-effect", onLine(/^(?!.*\bfor\s*\(\s*\w+\s*;)/)],
  [NO_RETURN, "never-returns", { when: neverReturnsValue }],
  [NO_RETURN, "missing-return", { when: isOutsideMain }],
];

export const MAYBE_UNSET: ErrorPattern[] = [
  [
    /^(?:variable )?.(?<name>[\w.]+). (?:may be (?:used )?uninitialized|is used uninitialized whenever)/,
    "uninitialised",
  ],
];

export const COMPILE_ERRORS: ErrorPattern[] = [
  [/^.for. loop initial declarations|variable declaration in for loop/, "loop-declaration"],
  [/mix(?:ed|ing) declarations and code/, "late-declaration"],
  [/^C\+\+ style comments|^\/\/ comments/, "line-comment"],
  [/variable length array/, "variable-length"],
  [/^unused parameter/, "main-parameters", onLine(/\bmain\s*\(/)],
  [/^(?:unused (?:variable|parameter)|variable|parameter) .(?<name>\w+).(?: set but not used)? \[-Werror/, "unused"],

  [
    /^undefined (?:reference to .(?:main|WinMain\S*)['’]|symbol: main$)|empty translation unit|requires a translation unit/,
    "missing-main",
  ],
  [/^return type of .main. is not|main. must return .int/, "void-main"],
  [NO_RETURN, "main-return", { when: isInMain }],
  [/^implicit '0' return value from 'main'/, "main-return"],
  [
    /^.return. with a value, in function returning void|^return-statement with a value|^void function .* should not return a value/,
    "void-return",
  ],
  [POINTER_FOR_INTEGER, "returned-text", onWrittenLine(/\breturn[\s(]*"[^"]{2}/)],

  ...[UNDECLARED_FUNCTION, UNDECLARED_NAME].flatMap((error): ErrorPattern[] => [
    [error, "defined-below", { when: isDefinedBelow, idiom: "int f(int n);" }],
    [error, "missing-import", { when: missingInclude }],
    [error, "missing-std", { when: belongsToStd }],
    [error, "misspelt", { when: intendedName }],
  ]),
  [UNDECLARED_FUNCTION, "unknown-function"],
  [/^unknown type name/, "missing-type", onLine(/[(,]\s*(?!void\b)(?<name>\w+)\s*[[,)]/)],
  [UNDECLARED_NAME, "unknown-name"],
  [UNDEFINED_FUNCTION, "misspelt", { when: intendedName }],
  [UNDEFINED_FUNCTION, "undefined-function"],
  [/^'?(?<name>[^\s:']+)(?:: No such file|' file not found)/, "unknown-header", { when: intendedHeader }],
  [/^(?:return type|type of .(?<name>\w+).) defaults to .int|^type specifier missing/, "missing-type"],
  [/forbids nested functions|function.definition is not allowed here/, "function-in-function"],
  [/^(?:redeclaration|redefinition) of .(?:\w+ )*(?<name>\w+)[’']/, "declared-twice"],
  [/^too (?:few|many) arguments to function/, "argument-count"],

  [/^expected|comma expression/, "for-separators", onLine(/\bfor\s*\([^;]*,[^;]*,[^;]*\)\s*\{?\s*$/)],
  [/^expected/, "else-condition", onLine(/\belse\s*\(/, "else if")],
  [/^expected .\(. (?:before|after)/, "bare-condition", onLine(/\b(?:if|while)\s+[^\s(]/)],
  [/^.else. without a previous .if/, "stray-else", { idiom: "{ }" }],
  [
    /^expected expression$/,
    "stray-else",
    onLine(/^[\s}]*else\s*(?:\{?\s*$|if\s*\(\s*\w+\s*[<>=!]=?\s*\w+\s*\))/, "{ }"),
  ],
  [/^expected (?:declaration or statement|.\}.) at end of input|^expected '\}'|^missing terminating/, "unbalanced"],
  [/^expected (?:.,. or )?.(?<name>[;)\]]). (?:before|after|at end)/, "missing-symbol"],
  [/^expected (?:primary-)?expression before .[),;]. token/, "missing-value"],
  [/^stray .* in program|^extended character|^unexpected character/, "stray-character"],
  [SEVERAL_CHARACTERS, "single-quotes"],

  [NO_EFFECT, "empty-initialiser", onLine(/\bfor\s*\(\s*(?<name>\w+)\s*;/)],
  [/operand of comma (?:expression|operator) has no effect/, "comma-operator"],
  [/^(?:suggest parentheses around )?.&&. within/, "mixed-logic"],
  [/braces to avoid (?:ambiguous|dangling)/, "dangling-else"],
  [/^comparison of integer(?:s| expressions) of different sign/, "mixed-signs"],
  [/^invalid operands .*(?:binary %|operator%)/, "decimal-remainder"],
  [/^invalid operands to binary expression .*'(?:float|double)'/, "decimal-remainder", onLine(/%/)],
  [POINTER_FOR_INTEGER, "double-quotes", onWrittenLine(/(?:=|\bputchar\s*\()\s*"\\?."/)],
  [
    /from .\w+ \(\*\)\(.*integer from pointer|^incompatible pointer to integer conversion .*'\w+ \([^*]/,
    "uncalled-function",
  ],
  [
    /integer from pointer|pointer from integer|between pointer and integer|^incompatible \w+ to \w+ conversion/,
    "pointer-and-value",
  ],
  ...FAULTS,
  ...formatMismatch(ANY_TYPE, ANY_TYPE),
  ...SUSPICIONS,
  ...MAYBE_UNSET,
  [/^(?<detail>.*) \[-Werror[=,\]]/, "forbidden-warning"],
];

export const CRASHES: ErrorPattern[] = [
  [/^judge: cannot open (?<name>.*)/, "file-not-found"],
  [/error: index (?<index>-?\d+) out of bounds for type '[^['\n]*\[(?<size>\d+)?/, "out-of-range"],
  [/__n < this->size\(\)|__pos <= size\(\)|std::out_of_range/, "out-of-range"],
  [/AddressSanitizer: [\w-]*buffer-(?:over|under)flow/, "out-of-bounds"],
  [/AddressSanitizer: (?:heap-use-after-free|attempting double-free|stack-use-after)/, "freed-memory"],
  // A stack that is full after few calls was filled by their variables.
  [/AddressSanitizer: stack-overflow[\s\S]*#30 /, "recursion"],
  [/AddressSanitizer: stack-overflow/, "huge-array"],
  [/AddressSanitizer: (?:SEGV|BUS)|error: .* null pointer/, "bad-pointer"],
  [/error: division by zero/, "division-by-zero"],
  [/error: signed integer overflow: -?\d+ \* 10 /, "huge-number", { when: inputHasHugeNumber }],
  [/error: signed integer overflow.* type 'int'/, "overflow", { idiom: "long long" }],
  [/error: signed integer overflow/, "overflow"],
  [/error: execution reached the end of a value-returning/, "missing-return"],
];

const WRONG_STATUS: Trap["symptoms"] = ["exit-status", "status-and-output"];
const EXIT = /\b(?:return|exit)\b/;

export const TRAPS: Trap[] = [
  { symptoms: ["missing-main"], pattern: /\b(?<name>\w+)\s*\(/, fault: "missing-main", when: isMisspeltMain },
  { symptoms: WRONG_STATUS, pattern: /\bvoid\s+main\b/, fault: "void-main" },
  {
    symptoms: WRONG_STATUS,
    pattern: EXIT,
    fault: "failure-status",
    when: onlyFailingExit(/^[\s(]*(?:-?\d+|EXIT_FAILURE)[\s)]*$/),
  },
  {
    symptoms: ["status-and-output"],
    pattern: /\breturn\b/,
    fault: "returned-result",
    when: onlyFailingExit(/^(?![\s(]*(?:print|put|-?\d+\W*$))/),
  },
  { symptoms: WRONG_STATUS, pattern: /\breturn\b/, fault: "main-status", when: onlyFailingExit(/[a-z]/) },
  {
    symptoms: ["unexplained", "uninitialised", "division-by-zero", "endless", "endless-before-input"],
    pattern: /\bscanf\b/,
    fault: "format-text",
    when: unmatchedFormatText,
  },
  { symptoms: ["out-of-bounds"], pattern: /\bscanf\b/, fault: "word-into-char", when: readsWordIntoChar },
  { symptoms: ["unexplained"], pattern: /\bscanf\b|\bcin\b/, fault: "huge-number", when: readsHugeNumber },
  {
    symptoms: ["unexplained", "extra-text"],
    pattern: /\b(?:printf|cout)\b/,
    fault: "slash-n",
    ...onWrittenLine(/\/n(?:"| ?%)/),
  },
];

/** The faults behind a conversion that wants one type and is given another. */
function formatMismatch(wanted: string, given: string): ErrorPattern[] {
  const error = new RegExp(
    `^format (?:.(?<name>%\\w+). )?.*?type .(?<wanted>${wanted})[’'],? but (?:argument (?<position>\\d+))?.* has type (?:.\\w+. \\{aka )?.(?<given>${given})[’'](?! \\{aka)`,
  );
  return [
    [error, "missing-address", { when: lacksAddress }],
    [error, "extra-address", { when: hasExtraAddress }],
    [error, "wrong-conversion", { when: rightConversion }],
    [error, "wrong-format"],
  ];
}
