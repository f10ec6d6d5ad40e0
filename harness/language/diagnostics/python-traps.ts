// Faults that no error message names, and that are sought in the source of a Python program that fails.
import { amongLines, onWrittenLine } from "./conditions.ts";
import type { Trap } from "./diagnostics.ts";
import {
  definesFunction,
  endsLoopAtOnce,
  isListMethod,
  joinsInputs,
  removesInLoop,
  returnsNothing,
  unclosedBracket,
} from "./python-source.ts";

export const PYTHON_TRAPS: Trap[] = [
  {
    // Before 3.10, Python notices a bracket that is never closed only on some later line.
    symptoms: ["unbalanced"],
    pattern: /[([{](?![^\n([{]*[)\]}]\s*$).*/,
    fault: "unbalanced",
    when: amongLines((lines, at) => unclosedBracket(lines) === at),
  },
  {
    symptoms: ["none-value", "unexplained"],
    pattern: /(?:\w *=|\breturn|\bprint *\() *\w+\.(?<name>append|extend|insert|remove|reverse|sort)\(/,
    fault: "none-result",
    when: amongLines(isListMethod),
  },
  {
    // After `media = media(v)`, the call that fails is the case's, so the crash has no line in the program.
    symptoms: ["not-a-function"],
    pattern: /^(?<name>\w+) *=(?!=)/,
    fault: "hidden-function",
    when: amongLines((lines, at, name) => definesFunction(lines.slice(0, at), name)),
  },
  {
    symptoms: ["extra-text", "last-line-extra", "unexplained"],
    pattern: /\bprint *\((?<name>\w+)\(/,
    fault: "prints-none",
    when: amongLines(returnsNothing),
  },
  {
    symptoms: ["out-of-range", "unexplained"],
    pattern: /\.(?:remove|pop)\(|\bdel\b/,
    fault: "changed-in-loop",
    when: amongLines(removesInLoop),
  },
  {
    symptoms: ["unexplained"],
    pattern: /\+/,
    fault: "joined-numbers",
    when: (site, captured) => /^[-\d.\s]+$/.test(site.input ?? "") && amongLines(joinsInputs)(site, captured),
  },
  { symptoms: ["unexplained"], pattern: /\breturn\b/, fault: "loop-runs-once", when: amongLines(endsLoopAtOnce) },
  {
    symptoms: ["unexplained"],
    pattern: /^[ \t]*(?:\w+\.(?=upper|lower|strip|replace)|(?=sorted|round))(?<name>\w+)\([^()\n]*\)\s*$/,
    fault: "ignored-result",
    when: amongLines((lines, at) => unclosedBracket(lines.slice(0, at)) === undefined),
  },
  {
    symptoms: ["unexplained"],
    pattern: /^[ \t]*\w+\.(?:sort|reverse|pop|clear)\s*$|\.(?:upper|lower|strip|isdigit) *(?:==|!=|:)/,
    fault: "uncalled-function",
  },
  {
    symptoms: ["unexplained"],
    pattern: /\bor\b/,
    fault: "constant-alternative",
    ...onWrittenLine(/^\s*(?:if|elif|while)\b[ (]*[^()]+[=!]=[^()]+ or +(?:[1-9]\d*|(["'])[^"']+\1) *(?:\)? *:|or\b)/),
  },
];
