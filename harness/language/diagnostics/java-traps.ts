// Faults that no error message names, and that are sought in the source of a Java program that fails.
import { bracedFunctionsIn, identifiersIn, loopsIn } from "../outline.ts";
import { type Condition, spansAround } from "./conditions.ts";
import type { Trap } from "./diagnostics.ts";

const NEW_SCANNER = /\bnew +(?:java\.util\.)?Scanner *\( *System\.in\b/;
/** A nextLine whose text is assigned, passed on or joined to another. */
const KEPT_LINE = /(?:(?<variable>[\p{L}\w]+) *=|[(,+]) *(?:\w+\.\w+\( *)?(?<scanner>[\p{L}\w]+)\.nextLine\b/u;

/** Whether this Scanner is not the first: another stands above it, or it is made in a loop or in a method called twice. */
const isAnotherScanner: Condition = (site) => {
  const { code, line } = site;
  const variable = /([\p{L}\w]+) *= *new [^()]*\([^()]*\) *;/u.exec(line?.code ?? "")?.[1];
  const identifiers = identifiersIn(code.replace(/\w+\.close\b/g, ""));
  // One mention of a name is its definition.
  const usesOf = (name?: string): number => identifiers.filter((each) => each === name).length - 1;
  if (usesOf(variable) === 0) return false;
  const method = spansAround(site, bracedFunctionsIn(code)).at(-1);
  const isInLoop = loopsIn(code).some(({ start, end }) => line && start < line.start && line.start < end);
  return NEW_SCANNER.test(code.slice(0, line?.start)) || usesOf(method?.name) > 1 || isInLoop;
};

/** Whether the program uses what this nextLine gives, when the read before it took a number that ends a line of the input. */
const followsNumberRead: Condition = ({ code, line, input = "" }) => {
  const kept = KEPT_LINE.exec(line?.code ?? "");
  if (!line || !kept || !/\d[ \t\r]*\n./.test(input)) return false;
  const { variable, scanner } = kept.groups ?? {};
  const methodsAbove = code.slice(0, line.start + kept.index).split(/\b(?:static|void)\b/);
  const earlierReads = methodsAbove.at(-1)?.match(new RegExp(`(?<=\\b${scanner}\\.)(?:next\\w*|skip)`, "g"));
  const name = earlierReads?.at(-1) ?? "";
  // A variable that is not read afterwards is only there to take the rest of the line.
  const mention = new RegExp(`(?<![\\p{L}\\w])${variable}(?![\\p{L}\\w])(?<assigned> *=[^;]*nextLine)?`, "u");
  const nextMention = mention.exec(code.slice(line.start + line.code.length));
  const isUsed = !variable || (nextMention !== null && !nextMention.groups?.assigned);
  return isUsed && /^next(?:Int|Long|Double|Float)$/.test(name) && { name };
};

/** Whether `==` or `!=` has a string literal, or a variable that is declared as a String, on each side. */
const comparesStrings: Condition = ({ code, line }) => {
  const isString = (operand = ""): boolean =>
    operand === '"' || new RegExp(`\\bString +(?:[^;()]*, *)?${operand} *[=;,)]`).test(code);
  const comparisons = line?.text.matchAll(/("|(?<![.\w])\w+) *[=!]= *("|\w+(?![\w.([]))/g) ?? [];
  return [...comparisons].some(([, left, right]) => isString(left) && isString(right));
};

export const JAVA_TRAPS: Trap[] = [
  { symptoms: ["reads-past-end"], pattern: NEW_SCANNER, fault: "two-scanners", when: isAnotherScanner },
  {
    // A Scanner that finds nothing crashes the program, unless the program asks first or catches the exception.
    symptoms: ["unexplained"],
    pattern: NEW_SCANNER,
    fault: "two-scanners",
    when: (site, captured) => /\b(?:hasNext|catch)/.test(site.code) && isAnotherScanner(site, captured),
  },
  {
    symptoms: ["unexpected-input", "out-of-range", "unexplained"],
    pattern: /\.nextLine *\(/,
    fault: "leftover-line",
    when: followsNumberRead,
  },
  { symptoms: ["unexplained"], pattern: /[=!]=/, fault: "text-identity", idiom: "a.equals(b)", when: comparesStrings },
  {
    symptoms: ["unexplained", "stray-else", "out-of-scope", "stuck-loop"],
    pattern: /\b(?:if *\((?:[^()]|\([^()]*\))*\) *;|(?:for|while(?<!\}\s*while)) *\((?:[^()]|\([^()]*\))*\) *;\s*\{)/,
    fault: "stray-semicolon",
  },
  {
    symptoms: ["unexplained"],
    pattern: /\b(?<=[;{}]\s*)(?:\w+\.(?=to(?:Upp|Low)erCase|trim|substring|concat)|Math\.)(?<name>\w+) *\([^()]*\) *;/,
    fault: "ignored-result",
  },
];
