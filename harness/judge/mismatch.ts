// Where two texts first differ: character by character, token by token, or number by number.
import type { Comparison } from "../problem/model.ts";

/** Where the normalised answer and the normalised output first differ, as an offset into each. */
export interface Mismatch {
  expectedAt: number;
  actualAt: number;
}

const TOKEN = /[^ \t\n\r\f\v]+/g;
const TOKEN_OR_SPACE = /[^ \t\n\r\f\v]+|[ \t\n\r\f\v]/g;
/** A number among other text. The dash of `3-5` is no sign, and the point of `no.5` starts no fraction. */
const NUMBER = /(?:(?<![\d-])-)?(?:\d+(?:\.\d+)?|(?<![\p{L}\d.])\.\d+)(?:e[+-]?\d+)?/giu;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
export const INTEGER = /^[+-]?\d+$/;

export function findMismatch(expected: string, actual: string, comparison: Comparison): Mismatch | undefined {
  const { mode, absoluteTolerance, relativeTolerance, kattis } = comparison;
  if (mode === "numbers") {
    // With no tolerance, numbers are still compared by value, so that 2.50 is 2.5.
    return findTokenMismatch(expected, actual, NUMBER, { ...comparison, absoluteTolerance: absoluteTolerance ?? 0 });
  }
  if (mode !== "tokens" && (absoluteTolerance ?? relativeTolerance) === undefined) {
    return findTextMismatch(expected, actual);
  }
  const spacesCount = mode !== "tokens" || kattis?.keepSpaces;
  return findTokenMismatch(expected, actual, spacesCount ? TOKEN_OR_SPACE : TOKEN, comparison);
}

/** The text in lower case, if the comparison ignores case. Every character keeps its offset, so İ stays as it is. */
export function foldCase(text: string, { ignoreCase }: Comparison): string {
  return ignoreCase ? text.replace(/[^İ]+/g, (part) => part.toLowerCase()).replaceAll("ς", "σ") : text;
}

export function findTextMismatch(expected: string, actual: string): Mismatch | undefined {
  if (expected === actual) return undefined;
  let at = 0;
  while (expected.charCodeAt(at) === actual.charCodeAt(at)) at++;
  // Never point between the two halves of a surrogate pair.
  if (/[\ud800-\udbff]/.test(expected.charAt(at - 1))) at--;
  return { expectedAt: at, actualAt: at };
}

function findTokenMismatch(
  expected: string,
  actual: string,
  pattern: RegExp,
  comparison: Comparison,
): Mismatch | undefined {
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

export function isSameToken(expected: string, actual: string, comparison: Comparison): boolean {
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

export function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}
