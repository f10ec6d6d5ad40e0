// What Python's errors mean for a beginner. The patterns fit the wording of Python 3.8 to 3.14.
import { identifiersIn } from "../outline.ts";
import { amongLines, type Condition, onLine, onWrittenLine, otherSpellings, type Spelling } from "./conditions.ts";
import type { ErrorPattern, PatternDetails } from "./diagnostics.ts";
import {
  assignsIntoEmptyList,
  findHiddenFunction,
  isDefinedBelow,
  isListMethod,
  isNeverDefined,
  isOnlyInOtherFunctions,
  isSetOnlyInLoops,
  isStrayElse,
  lacksColon,
  lacksGlobal,
  takesNextElement,
  takesOnlyEnds,
  unclosedBracket,
} from "./python-source.ts";

/** The words for one mistake change from version to version, so most syntax errors are told apart by their line. */
const SYNTAX = /^SyntaxError/;

const OTHER_SYNTAX: Spelling[] = [
  [/(?<=^\s*)(?:else *if|elsif)\b/, "elif"],
  [/(?<=^\s*)\/\//, "#"],
  ...["if", "elif", "else", "for", "while", "def"].map(
    (keyword): Spelling => [new RegExp(`(?<=^\\s*)${keyword.charAt(0).toUpperCase()}${keyword.slice(1)}\\b`), keyword],
  ),
  [/&&/, "and"],
  [/\|\|/, "or"],
  [/!(?!=)/, "not"],
  [/=>/, ">="],
  [/=</, "<="],
  [/\+\+(?=[\s;]*$)/, "+= 1"],
  [/--(?=[\s;]*$)/, "-= 1"],
];

const isAfterUnclosedBracket: Condition = ({ code, line }) =>
  (unclosedBracket(code.split("\n")) ?? Infinity) < (line?.number ?? Infinity);

/** An = in a condition, and not in the parentheses of a call, where it names an argument. */
const SINGLE_EQUALS = /^\s*(?:if|elif|while)\b[ (]*(?:[^():]|\([^()]*\))*(?<![=!<>])=(?!=)/;
/** A string with a name or a number right after it, or a number with a name, as in `2n`. */
const SIDE_BY_SIDE =
  /^[^"'#]*(?:(["'])[^"']*\1 *(?!(?:if|else|for|in|is|not|and|or)\b)[\p{L}\d]|(?<![\p{L}\w.])\d+(?![ebjox])\p{L})/u;

export const PYTHON_COMPILE_ERRORS: ErrorPattern[] = [
  [/^(?:Indentation|Tab)Error/, "indentation"],
  [/invalid (?:non-printable )?character|after line continuation/, "stray-character"],
  [/was never closed|unmatched '|does not match opening|unterminated|while scanning|expecting '\}'/, "unbalanced"],
  [/'(?<name>return|break|continue)' (?:outside|not properly in)/, "outside-block"],
  [SYNTAX, "unbalanced", { when: isAfterUnclosedBracket }],
  [SYNTAX, "python-2", onWrittenLine(/^(?:[^"'#]*:)?\s*print(?: +[^\s(=]|["'])/, "print(…)")],
  [SYNTAX, "python-2", onLine(/<>/, "!=")],
  [SYNTAX, "written-as-c", onLine(/^\s*for *\(.*;.*;/, "for i in range(n):")],
  [SYNTAX, "written-as-c", onLine(/^\s*(?:int|float|double|char|String) +[\p{L}\w]+ *=/u, "x = 0")],
  ...otherSpellings(SYNTAX, OTHER_SYNTAX),
  [SYNTAX, "braces", onLine(/^\s*(?:if|elif|else|for|while|def)\b[^:]*\{\s*$/)],
  [SYNTAX, "else-condition", onLine(/^\s*else\b *[^\s:].*:\s*$/, "elif")],
  [SYNTAX, "reserved-word", onLine(/^\s*(?<name>as|class|def|del|from|global|in|is|lambda|pass|try) *=(?!=)/)],
  [SYNTAX, "single-equals", onLine(SINGLE_EQUALS)],
  [SYNTAX, "missing-symbol", { when: amongLines(lacksColon) }],
  [/expected '(?<name>:)'/, "missing-symbol"],
  [SYNTAX, "stray-else", { when: amongLines(isStrayElse) }],
  [SYNTAX, "assignment-target", onLine(/^\s*[\p{L}\w]+ +[\p{L}\w]+ *=(?!=)/u)],
  [
    /cannot assign to (?:expression|operator|function call|literal)/,
    "assignment-target",
    onLine(/^[^{(]*(?:\([^()]*\))?[^{(]*=/),
  ],
  [SYNTAX, "missing-operator", onWrittenLine(SIDE_BY_SIDE)],
  [/forgot a comma/, "missing-operator"],
];

/** The standard modules that beginners import, or name a file after. */
const MODULES =
  identifiersIn(`bisect calendar collections copy csv datetime decimal fractions functools heapq itertools json
  math numbers operator os queue random re statistics string sys time turtle`);
const FROM_MATH = identifiersIn("ceil cos factorial floor gcd log log10 pi sin sqrt tan trunc");

const isHiddenModule: Condition = ({ files }, { name = "" }) =>
  MODULES.includes(name) && files.some((file) => `/${file}`.endsWith(`/${name}.py`));

const NAME_ERROR = /^NameError: name '(?<name>[^'\n]+)'/m;
const UNSET = /^(?:Name|UnboundLocal)Error: [^'\n]*'(?<name>[^'\n]+)'/m;
const nameError = (name: string): RegExp => new RegExp(`^NameError: name '(?<name>${name})'`, "m");
const missingImport = (name: string, details: PatternDetails): ErrorPattern => [
  nameError(name),
  "missing-import",
  details,
];
const isUndefined = amongLines(isNeverDefined);

const NAME_ERRORS: ErrorPattern[] = [
  [
    /^(?:AttributeError: .*?module|ImportError: cannot import name .*? from.*?) '(?<name>\w+)'/m,
    "hidden-module",
    { when: isHiddenModule },
  ],
  [nameError("raw_input"), "python-2", { idiom: "input()" }],
  [nameError("xrange"), "python-2", { idiom: "range" }],
  [nameError("true"), "other-spelling", { idiom: "True" }],
  [nameError("false"), "other-spelling", { idiom: "False" }],
  [nameError("null|none"), "other-spelling", { idiom: "None" }],
  ...MODULES.map((name) => missingImport(name, onLine(new RegExp(`\\b${name}\\.(?!append)`), `import ${name}`))),
  ...FROM_MATH.map((name) => missingImport(name, { idiom: `from math import ${name}`, when: isUndefined })),
  [NAME_ERROR, "undefined-name", { when: isUndefined }],
  [NAME_ERROR, "defined-below", { when: amongLines(isDefinedBelow) }],
  [NAME_ERROR, "out-of-scope", { when: amongLines(isOnlyInOtherFunctions) }],
  [/^UnboundLocalError: [^'\n]*'(?<name>[^'\n]+)'/m, "needs-global", { when: amongLines(lacksGlobal) }],
  [UNSET, "loop-never-ran", { when: amongLines(isSetOnlyInLoops) }],
  [UNSET, "unset-name"],
];

const INT_OF = "^ValueError: invalid literal for int.*?: ";
const FLOAT_OF = "^ValueError: could not convert string to float: ";
const conversionOf = (text: RegExp, ...starts: string[]): RegExp =>
  new RegExp(`(?:${starts.join("|")})(?<detail>${text.source})$`, "m");
const UNPACKING = /^ValueError: (?:not enough|too many) values to unpack/m;

const READING_ERRORS: ErrorPattern[] = [
  [conversionOf(/'-?\d*\.\d+'/, INT_OF), "decimal-as-integer", { idiom: "float(…)" }],
  [conversionOf(/'-?\d+,\d+'/, FLOAT_OF), "decimal-comma", { idiom: '.replace(",", ".")' }],
  [conversionOf(/'(?:[-\d.]+ +[-\d.][-\d. ]*| )'/, INT_OF, FLOAT_OF), "not-a-number", { idiom: "input().split()" }],
  [conversionOf(/.*/, INT_OF, FLOAT_OF), "unexpected-input"],
  [UNPACKING, "unsplit-line", onLine(/= *input\([^()]*\)\s*$/)],
  [UNPACKING, "value-count"],
  [/^FileNotFoundError: .*?: '(?<name>.*)'/m, "file-not-found"],
];

const typeError = (words: RegExp): RegExp => new RegExp(`^(?:Type|Attribute)Error: .*(?:${words.source})`, "m");
const TEXT_PLUS_NUMBER = typeError(/concatenate str \(not "(?:int|float)"|for \+=?: '(?:int|float)' and 'str'/);
const TEXT_AS_OPERAND =
  /(?:for (?:-|\/+|\*\* or pow\(\))=?:|instances of) (?:'str' and '(?:int|float|str)'|'(?:int|float)' and 'str')/;
const TEXT_AS_ARGUMENT =
  /non-int of type 'str'|'str' object cannot be interpreted|(?:slices|number|required), not str|str doesn't define __round/;
/** Beside a string literal, + is meant to join. Elsewhere it may as well be meant to add. */
const JOINING = /["'] *\+ *(?!str\b)[\p{L}\w]|(?<!\bstr\(.*)[\p{L}\w)\]] *\+ *["']/u;
/** Arithmetic right after a `%` format, as in `"%.2f" % total / n`, with no other text to join after it. */
const ARITHMETIC_AFTER_FORMAT = /["'] *% *[\p{L}\w.[\]]+(?:\([^()]*\))? *(?:[-+/]|\*\*)[^"']*$/u;
/** A method that changes its list, where a value is wanted: after =, `in` or `return`, or as an argument. */
const IN_PLACE_RESULT =
  /(?:=|\b(?:in|return) |\()(?:[^:=()[]|\[[^\]]*\])*\.(append|extend|insert|remove|reverse|sort)\(/;
const usesInPlaceResult = amongLines((lines, at) => {
  const name = IN_PLACE_RESULT.exec(lines[at] ?? "")?.[1];
  return name !== undefined && isListMethod(lines, at, name) && { name };
});

const TYPE_ERRORS: ErrorPattern[] = [
  [typeError(/object is not callable/), "hidden-function", { when: amongLines(findHiddenFunction) }],
  [typeError(/['"]NoneType['"]/), "none-result", { when: usesInPlaceResult }],
  [typeError(/['"]NoneType['"]/), "after-print", onLine(/^\s*print *\((?:[^()]|\([^()]*\))*\) *[.+%*]/)],
  [typeError(/['"]NoneType['"]/), "none-value"],
  [typeError(/(?<!'module' )object is not callable/), "not-a-function"],
  [typeError(/'(?:builtin_function_or_method|function|method)'/), "uncalled-function"],
  [typeError(/'type' (?:object is not|has no len|is not)|type '\w+' is not subscriptable/), "type-as-value"],
  [typeError(/takes 0 positional arguments but 1/), "missing-self", onLine(/\.[\p{L}\w]+\(\)/u)],
  [typeError(/missing \d+ required|takes .* arguments?|expected .* arguments?, got/), "argument-count"],

  [typeError(/'str' and '(?:int|float)'/), "format-first", onWrittenLine(ARITHMETIC_AFTER_FORMAT)],
  [TEXT_PLUS_NUMBER, "format-first", onWrittenLine(ARITHMETIC_AFTER_FORMAT)],
  [TEXT_PLUS_NUMBER, "number-as-text", onWrittenLine(JOINING, "str(…)")],
  [TEXT_PLUS_NUMBER, "text-as-number", onLine(/^[^+]*\bsum\([^+]*$/, "map(int, …)")],
  [TEXT_PLUS_NUMBER, "text-and-number"],
  [typeError(/concatenate str \(not "/), "number-as-text", { idiom: "str(…)" }],
  [typeError(/expected str instance/), "number-as-text", { idiom: "map(str, …)" }],
  [typeError(TEXT_AS_OPERAND), "text-as-number"],
  [typeError(TEXT_AS_ARGUMENT), "text-as-number"],
  [typeError(/not all arguments converted/), "text-as-number", onWrittenLine(/^(?!.*["'] *%).*%/)],
  [/^ValueError: Unknown format code '[df]' for object of type 'str'/m, "text-as-number"],
  [typeError(/'float' object cannot be interpreted|slices, not float/), "needs-integer"],
  ...otherSpellings(typeError(/for \^: .*'float'/), [[/\^/, "**"]]),

  [typeError(/'(?:list|tuple)' object cannot be interpreted/), "range-of-sequence", onLine(/\brange *\(/)],
  [
    typeError(/'int' object is not iterable/),
    "loop-over-number",
    onLine(/^\s*for [\p{L}\w]+ in +(?:len *\(.*\)|[\p{L}\w]+) *:/u),
  ],
  [
    typeError(/'(?:int|float)' object is not iterable/),
    "add-element",
    onLine(/\+= *\(*[\p{L}\w]+(?:\[.*\])?\)*\s*$/u, "[x]"),
  ],
  [typeError(/concatenate list \(not "(?:int|float|str)"/), "add-element", { idiom: "[x]" }],
  [typeError(/concatenate tuple \(not "(?:int|float|str)"/), "add-element", { idiom: "(x,)" }],
  [typeError(/'(?:map|filter)' (?:object is not subscriptable|has no len)/), "not-a-list"],
  [
    typeError(/'(?:int|float|bool)' (?:object )?(?:is not (?:iter|subscript|a container)|has no len)|non-iterable/),
    "not-a-sequence",
  ],
  [
    typeError(/'(?:str|tuple)' object (?:does not support item|has no attribute '(?:append|insert|remove|pop|sort)')/),
    "unchangeable",
    { idiom: "list(…)" },
  ],
  [/^TypeError: (?<detail>.*)/m, "wrong-type"],
  [/^(?:AttributeError: .* has no attribute|ImportError: cannot import name) '(?<name>[^'\n]+)'/m, "no-member"],
];

export const PYTHON_CRASHES: ErrorPattern[] = [
  [/^IndexError: pop from (?:an )?empty|^ValueError: (?:max|min)\(\) .*empty/m, "empty-sequence"],
  [/^IndexError: list assignment/m, "fill-by-index", { when: amongLines(assignsIntoEmptyList) }],
  [/^IndexError/m, "empty-sequence", { when: amongLines(takesOnlyEnds) }],
  [/^IndexError/m, "next-element", { when: amongLines(takesNextElement) }],
  [/^IndexError/m, "out-of-range"],
  [/^KeyError: (?<name>.*)/m, "missing-key"],
  [/^ValueError: .* not in (?:list|tuple)$/m, "not-in-list"],
  [/^RuntimeError: .* changed size during iteration/m, "changed-in-loop"],
  [/^ZeroDivisionError/m, "division-by-zero"],
  [/^ValueError: (?:math domain error|expected a (?:nonnegative|positive) input)/m, "outside-domain"],
  [/^RecursionError/m, "deep-recursion"],
  ...NAME_ERRORS,
  ...READING_ERRORS,
  ...TYPE_ERRORS,
];
