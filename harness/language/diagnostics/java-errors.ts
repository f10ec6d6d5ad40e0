// What the errors of javac and of the JVM mean for a beginner.
import { amongLines, type Condition, onLine, onWrittenLine, otherSpellings, type Spelling } from "./conditions.ts";
import type { ErrorPattern, Site } from "./diagnostics.ts";

/** What the parser says. The token that it expects is often not the one that is missing, so the line is asked first. */
const SYNTAX = /^(?:.* expected$|illegal start of|not a statement)/m;

const OTHER_SYNTAX: Spelling[] = [
  [/=>/, ">="],
  [/=</, "<="],
  [/<>(?! *\()/, "!="],
  [/\b(?:elif|elseif)\b/, "else if"],
  [/(?<= )and(?= )/, "&&"],
  [/(?<= )or(?= )/, "||"],
];

const METHOD_HEADING = /^\s*(?:public|private|protected|static)\b[^=;]*\(/;
const SINGLE_EQUALS = /\b(?:if|while) *\((?:[^()]|\([^()]*\))*(?<![=!<>])=(?!=)/;

const hasUnpairedBraces: Condition = ({ code }) => code.split("{").length !== code.split("}").length;
const hasUnpairedBrackets: Condition = ({ code, line }) =>
  [code, line?.code ?? ""].every((text) => text.split(/[([]/).length !== text.split(/[)\]]/).length);

const SYNTAX_ERRORS: ErrorPattern[] = [
  [/^unclosed character literal/, "single-quotes", onWrittenLine(/'[^'\\]{2,}'/)],
  [/^reached end of file|^unclosed/, "unbalanced"],
  [/^illegal character/, "stray-character"],
  [/^'else' without 'if'|^illegal start of type/, "stray-else", onLine(/\belse\b/, "{ }")],
  [/^missing method body/, "stray-semicolon"],
  [/^invalid method declaration/, "no-return-type", onLine(/(?<name>[\p{L}\w]+) *\(/u)],
  [
    /^'\(' expected|^illegal start of expression/,
    "bare-condition",
    onLine(/\b(?:if|while)\b *(?:[^\s(]|\([^()]*\) *(?:&&|\|\|))/),
  ],
  [SYNTAX, "unbalanced", { when: hasUnpairedBrackets }],
  ...otherSpellings(SYNTAX, OTHER_SYNTAX),
  [SYNTAX, "for-separators", onLine(/\bfor *\([^;:]*,[^;:]*,[^;:]*\)/)],
  [SYNTAX, "else-condition", onLine(/\belse *\(/, "else if")],
  [
    SYNTAX,
    "reserved-word",
    onLine(/\b(?:int|long|double|String) +(?<name>case|class|default|do|final|long|new|package|short) *[=;,]/),
  ],
  [
    /^'\.class' expected/,
    "typed-argument",
    onLine(/\w\((?:[^()]*, *)?(?:int|long|double|float|char|boolean)(?:\[\])? +\w+ *[,)]/),
  ],
  [/^illegal start of expression/, "unbalanced", onLine(METHOD_HEADING)],
  [/^(?:class, interface|<identifier> expected|illegal start of type)/, "unbalanced", { when: hasUnpairedBraces }],
  [SYNTAX, "missing-operator", onWrittenLine(/^[^"]*(?:"[^"]*"[^"]*)*?"[^"]*" *[\p{L}\d]/u)],
  // A closing bracket is expected, too, wherever a mistake ends an expression early.
  [/^'(?<name>;)' expected/, "missing-symbol"],
];

const LIBRARY: [classes: string, idiom: string][] = [
  ["Scanner|ArrayList|List|Arrays|HashMap|Map|HashSet|Set|Collections|Locale|Random", "import java.util.*;"],
  ["BufferedReader|InputStreamReader|IOException|PrintWriter", "import java.io.*;"],
  ["DecimalFormat", "import java.text.DecimalFormat;"],
];

const unknown = (symbol: string): RegExp =>
  new RegExp(`^(?:cannot find symbol[\\s\\S]*symbol: +\\w+|package) (?<name>${symbol})(?![^\\s(])`);

/** Whether a declaration of the name stands before the line. Since javac does not see it, its block has ended. */
function isDeclaredAbove(lines: string[], at: number, name: string): boolean {
  const declared = /(?:\b(?:int|long|double|float|char|boolean|var|[A-Z]\w*)|[\]>]) +([\p{L}\w]+) *[=;,:)]/gu;
  return lines.slice(0, at).some((line) => [...line.matchAll(declared)].some(([, each]) => each === name));
}

const NAME_ERRORS: ErrorPattern[] = [
  ...LIBRARY.map(([classes, idiom]): ErrorPattern => [unknown(classes), "missing-import", { idiom }]),
  ...["String", "System", "Scanner", "Math", "Integer"].map(
    (idiom): ErrorPattern => [unknown(idiom.toLowerCase()), "other-spelling", { idiom, when: isNeverDeclared }],
  ),
  [unknown("bool"), "other-spelling", { idiom: "boolean" }],
  [unknown("True"), "other-spelling", { idiom: "true" }],
  [unknown("False"), "other-spelling", { idiom: "false" }],
  [/symbol: +variable (?<name>length)\s+location: .*\bString$/, "other-spelling", { idiom: "length()" }],
  [/symbol: +method (?<name>(?:length|size)\(\))\s+location: .*\[\]$/, "other-spelling", { idiom: "length" }],
  [/symbol: +variable (?:next\w*|size|toUpperCase|toLowerCase|trim)\s+location: variable/, "uncalled-function"],
  [/symbol: +\w+ (?<name>[^\s(]+).*\s+location: (?:variable|class (?:Math|System|String|Integer)$)/, "no-member"],
  [/symbol: +variable (?<name>\S+)/, "out-of-scope", { when: amongLines(isDeclaredAbove) }],
  [unknown("[^\\s(]+"), "unknown-name"],
  [/^variable (?<name>\S+) is already defined/, "declared-twice"],
  [/^variable (?<name>\S+) might not have been initialized/, "uninitialised"],
  [/^non-static \w+ (?<name>(?!this )[^\s(]+)/, "not-static"],
];

/** A beginner may call a variable `scanner`, and then it is not the class's name misspelt. */
function isNeverDeclared({ code, line }: Site, { name = "" }: Record<string, string>): boolean {
  const isUsedAsObject = name === "scanner" && line?.code.includes("scanner.");
  return !isUsedAsObject && !isDeclaredAbove(code.split("\n"), Infinity, name);
}

const TYPE_ERRORS: ErrorPattern[] = [
  [/^incompatible types: \w+ cannot be converted to boolean|^unexpected type/, "single-equals", onLine(SINGLE_EQUALS)],
  [/^unexpected type/, "assignment-target", onLine(/[^=!<>]=[^=]/)],
  [/^incompatible types: possible lossy conversion from (?<detail>\w+) to (?<name>\w+)/, "lossy-conversion"],
  [/^incompatible types: String cannot be converted to int/, "text-as-number", { idiom: "Integer.parseInt(…)" }],
  [/^incompatible types: String cannot be converted to double/, "text-as-number", { idiom: "Double.parseDouble(…)" }],
  [
    /^incompatible types: (?:int|long|double|char) cannot be converted to String/,
    "number-as-text",
    { idiom: "String.valueOf(…)" },
  ],
  [
    /^no suitable method found for (?<name>print(?:ln)?)\(String,/,
    "other-spelling",
    onWrittenLine(/"[^"]*%/, "printf"),
  ],
  [/^(?:method|constructor) (?<name>\S+) in .* cannot be applied|^no suitable \w+ found/, "argument-types"],
  [/^incompatible types: (?<detail>.*)/, "wrong-type"],
  [/^(?<detail>(?:incomparable types|bad operand type|array required|\w+ cannot be dereferenced).*)/, "wrong-type"],
];

export const JAVA_COMPILE_ERRORS: ErrorPattern[] = [
  ...SYNTAX_ERRORS,
  ...NAME_ERRORS,
  ...TYPE_ERRORS,
  [/^missing return statement/, "missing-return"],
  [/^unreachable statement/, "unreachable"],
  [/^unreported exception (?<name>\w+)/, "unhandled-exception"],
];

const MISMATCH = /InputMismatchException/;
const conversionOf = (text: RegExp): RegExp =>
  new RegExp(`NumberFormatException: For input string: (?<detail>"${text.source}")`);

/** A Scanner does not say what it could not read, so the input is asked. */
const readsDecimalComma: Condition = ({ code, line, input = "" }) =>
  /\.next(?:Double|Float)\b/.test(line?.code ?? "") &&
  /(?<!\S)-?\d+,\d+(?!\S)/.test(input) &&
  !code.includes("useLocale");

export const JAVA_CRASHES: ErrorPattern[] = [
  [/IndexOutOfBoundsException(?:: Index (?<index>-?\d+) out of bounds for length (?<size>\d+))?/, "out-of-range"],
  [/ArithmeticException: .*by zero/, "division-by-zero"],
  [/NullPointerException/, "no-object", { idiom: "null" }],
  [/StackOverflowError/, "recursion"],
  [/ConcurrentModificationException/, "changed-in-loop"],
  [/IllegalStateException: Scanner closed/, "closed-scanner"],
  [MISMATCH, "comma-locale", { when: readsDecimalComma }],
  [MISMATCH, "unexpected-input"],
  [conversionOf(/-?\d*\.\d+/), "decimal-as-integer", { idiom: "Double.parseDouble(…)" }],
  [conversionOf(/-?\d+,\d+/), "decimal-comma", onLine(/\b(?:Double|Float)\./, '.replace(",", ".")')],
  [conversionOf(/[-\d.]+ +[-\d.][-\d. ]*/), "not-a-number", { idiom: '.split(" ")' }],
  [/NumberFormatException(?:: For input string: (?<detail>.*))?/, "unexpected-input"],
  [/(?:FileNotFound|NoSuchFile)Exception: (?<name>.*?)(?: \(No such file.*)?$/m, "file-not-found"],
  [/(?:IllegalFormat\w+|MissingFormatArgument|UnknownFormatConversion)Exception/, "wrong-format"],
  [/^Error: Main method/m, "no-main"],
];
