import type { Comparison } from "../problem/model.ts";
import { composed } from "../text/names.ts";
import { areSameBytes, decodeOutput, tidyLineEnds } from "../text/output.ts";
import { describeDifference, type Mismatch } from "./difference.ts";
import { likelyCause } from "./near-miss.ts";
import type { Rejection } from "./result.ts";

const TOKEN = /[^ \t\n\r\f\v]+/g;
const TOKEN_OR_SPACE = /[^ \t\n\r\f\v]+|[ \t\n\r\f\v]/g;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const INTEGER = /^[+-]?\d+$/;

/** Why the output is wrong, or undefined if it is right. */
export function compare(
  answer: Uint8Array,
  output: Uint8Array,
  comparison: Comparison,
  onWindows: boolean,
): Rejection | undefined {
  if (areSameBytes(answer, output)) return undefined;
  const expected = normalise(answer, comparison, onWindows);
  const actual = normalise(output, comparison, onWindows);
  const hasTolerance = comparison.absoluteTolerance !== undefined || comparison.relativeTolerance !== undefined;
  const byToken = comparison.mode === "tokens" || hasTolerance;
  const mismatch = byToken ? findTokenMismatch(expected, actual, comparison) : findTextMismatch(expected, actual);
  return mismatch && { message: describeDifference(expected, actual, mismatch), hint: likelyCause(expected, actual) };
}

/** The text without what this comparison ignores. */
export function normalise(bytes: Uint8Array, { mode, kattis }: Comparison, onWindows: boolean): string {
  const text = decodeOutput(bytes);
  // On Windows, C and Python write each "\n" as CRLF, so even an exact comparison cannot hold that against a program.
  if (mode === "exact") return onWindows ? text.replaceAll("\r\n", "\n") : text;
  if (kattis) return kattis.keepSpaces ? text : text.replaceAll("\r\n", "\n");
  // The look-behinds keep a long run of blanks from taking quadratic time.
  return composed(tidyLineEnds(text))
    .replace(/(?<! ) +(?=\n|$)/g, "")
    .replace(/(?<!\n)\n+$/, "");
}

function findTextMismatch(expected: string, actual: string): Mismatch | undefined {
  if (expected === actual) return undefined;
  let at = 0;
  while (expected.charCodeAt(at) === actual.charCodeAt(at)) at++;
  // Never point between the two halves of a surrogate pair.
  if (/[\ud800-\udbff]/.test(expected.charAt(at - 1))) at--;
  return { expectedAt: at, actualAt: at };
}

function findTokenMismatch(expected: string, actual: string, comparison: Comparison): Mismatch | undefined {
  const pattern = comparison.mode === "lines" || comparison.kattis?.keepSpaces ? TOKEN_OR_SPACE : TOKEN;
  const expectedTokens = expected.matchAll(pattern);
  const actualTokens = actual.matchAll(pattern);
  for (;;) {
    const wanted = expectedTokens.next().value;
    const given = actualTokens.next().value;
    if (!wanted && !given) return undefined;
    if (wanted && given && isSameToken(wanted[0], given[0], comparison)) continue;
    // A wrong number is marked at its start. A wrong word is marked at the character that differs, which may be invisible.
    const isWord = wanted && given && !DECIMAL.test(given[0]);
    const offset = isWord ? (findTextMismatch(wanted[0], given[0])?.actualAt ?? 0) : 0;
    return {
      expectedAt: (wanted?.index ?? expected.length) + offset,
      actualAt: (given?.index ?? actual.length) + offset,
    };
  }
}

function isSameToken(expected: string, actual: string, comparison: Comparison): boolean {
  const { absoluteTolerance: absolute, relativeTolerance: relative, kattis } = comparison;
  if (expected === actual || (kattis?.ignoreCase && lowerAscii(expected) === lowerAscii(actual))) return true;
  if ((absolute ?? relative) === undefined || !DECIMAL.test(expected) || !DECIMAL.test(actual)) return false;
  const error = Math.abs(Number(expected) - Number(actual));
  if (!Number.isFinite(error)) return false;
  // Decimals are not exact in binary: 0.3 and 0.4 would otherwise be a little more than 0.1 apart.
  const isWithin = (allowed = -1): boolean => error <= allowed * (1 + 1e-9);
  if (kattis || !INTEGER.test(expected))
    return isWithin(absolute) || isWithin(relative && relative * Math.abs(+expected));
  // An integer is a count or an index. However large it is, its neighbour is a wrong answer.
  if (INTEGER.test(actual)) return BigInt(expected) === BigInt(actual);
  return Number.isSafeInteger(Number(expected)) && error < 0.5 && isWithin(absolute);
}

function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}
