import type { Comparison } from "../problem/model.ts";
import { WINDOWS } from "../system/paths.ts";
import { composed } from "../text/names.ts";
import { decodeOutput, tidyLineEnds } from "../text/output.ts";
import { describeDifference, type Mismatch } from "./difference.ts";
import { likelyCause } from "./near-miss.ts";
import type { Rejection } from "./result.ts";

const TOKEN = /[^ \t\n\r\f\v]+/g;
const TOKEN_OR_SPACE = /[^ \t\n\r\f\v]+|[ \t\n\r\f\v]/g;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;

/** Undefined when the output is right. */
export function compare(answer: Buffer, output: Buffer, comparison: Comparison): Rejection | undefined {
  if (answer.equals(output)) return undefined;
  const [expected, actual] = [normalise(answer, comparison), normalise(output, comparison)];
  const tolerant = comparison.absoluteTolerance !== undefined || comparison.relativeTolerance !== undefined;
  const byToken = comparison.mode === "tokens" || tolerant;
  const mismatch = byToken ? tokenMismatch(expected, actual, comparison) : textMismatch(expected, actual);
  return mismatch && { message: describeDifference(expected, actual, mismatch), hint: likelyCause(expected, actual) };
}

/** The text without what this comparison ignores. */
export function normalise(bytes: Buffer, { mode, kattis }: Comparison): string {
  const text = decodeOutput(bytes);
  // On Windows, C and Python write each "\n" as CRLF, so even an exact comparison cannot hold that against a program.
  if (mode === "exact") return WINDOWS ? text.replaceAll("\r\n", "\n") : text;
  if (kattis) return kattis.keepSpaces ? text : text.replaceAll("\r\n", "\n");
  // The look-behinds keep a long run of blanks from taking quadratic time.
  return composed(tidyLineEnds(text))
    .replace(/(?<! ) +(?=\n|$)/g, "")
    .replace(/(?<!\n)\n+$/, "");
}

function textMismatch(expected: string, actual: string): Mismatch | undefined {
  if (expected === actual) return undefined;
  let at = 0;
  while (expected.charCodeAt(at) === actual.charCodeAt(at)) at++;
  if (/[\ud800-\udbff]/.test(expected.charAt(at - 1))) at--;
  return { expectedAt: at, actualAt: at };
}

function tokenMismatch(expected: string, actual: string, comparison: Comparison): Mismatch | undefined {
  const pattern = comparison.mode === "lines" || comparison.kattis?.keepSpaces ? TOKEN_OR_SPACE : TOKEN;
  const [wanted, given] = [expected.matchAll(pattern), actual.matchAll(pattern)];
  for (;;) {
    const [a, b] = [wanted.next().value, given.next().value];
    if (!a && !b) return undefined;
    if (a && b && isSameToken(a[0], b[0], comparison)) continue;
    // Two numbers differ as wholes. Two words differ at a character, which may be one that cannot be seen.
    const inside = a && b && !DECIMAL.test(b[0]) ? (textMismatch(a[0], b[0])?.actualAt ?? 0) : 0;
    return { expectedAt: (a?.index ?? expected.length) + inside, actualAt: (b?.index ?? actual.length) + inside };
  }
}

function isSameToken(expected: string, actual: string, comparison: Comparison): boolean {
  const { absoluteTolerance: absolute, relativeTolerance: relative, kattis } = comparison;
  if (expected === actual || (kattis?.ignoreCase && lowerAscii(expected) === lowerAscii(actual))) return true;
  if ((absolute ?? relative) === undefined || !DECIMAL.test(expected) || !DECIMAL.test(actual)) return false;
  const error = Math.abs(Number(expected) - Number(actual));
  if (!Number.isFinite(error)) return false;
  // Decimals are not exact in binary: 0.3 and 0.4 would otherwise be a little more than 0.1 apart.
  const within = (allowed = -1): boolean => error <= allowed * (1 + 1e-9);
  if (kattis || !INTEGER.test(expected)) return within(absolute) || within(relative && relative * Math.abs(+expected));
  // An integer is a count or an index. However large it is, its neighbour is a wrong answer.
  if (INTEGER.test(actual)) return BigInt(expected) === BigInt(actual);
  return Number.isSafeInteger(Number(expected)) && error < 0.5 && within(absolute);
}

function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}
