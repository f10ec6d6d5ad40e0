// The comparison "vpl", which is how Moodle VPL's default evaluator matches an output. An answer lists alternatives,
// and the way that each is written gives its kind: exact text, a pattern, numbers or words.
import { RE2JS, RE2JSSyntaxException } from "re2js";
import { type Comparison, VPL_ALTERNATIVE } from "../problem/model.ts";
import { composed } from "../text/names.ts";
import { decodeOutput } from "../text/output.ts";
import { quotable, visible } from "../text/visible.ts";
import type { CheckResult } from "./checker.ts";
import { describeDifference } from "./difference.ts";
import { findTextMismatch, foldCase, lowerAscii } from "./mismatch.ts";
import { likelyCause } from "./near-miss.ts";
import type { Rejection } from "./result.ts";

interface Piece {
  text: string;
  at: number;
}

const OUTER_SPACE = /^[ \t-\r]+|(?<![ \t-\r])[ \t-\r]+$/g;
/** To VPL, every character outside ASCII is a letter. */
const WORD = /[A-Za-z\d\u0080-\uffff]+/g;
/** VPL takes such a run whole, and drops it unless it is one number. So "3-4" and "1.5." hold no number at all. */
const NUMBER_LIKE = /[\d+.-][\d+.eE-]*/g;
/** VPL reads with a C++ stream, which takes an unfinished number, such as a lone "-" or "2e", for 0. */
const NUMBER = /^(?!\.$)[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d*)?|\.)?$/i;
const INTEGER = /^[+-]?\d*$/;
const TOLERANCE = 1e-4;
/** How many pieces too many, or too few, a wrong output may have and still be shown from the right place. */
const MAX_SHIFT = 20;
const GNU_ESCAPES: Record<string, string> = { "<": "\\b", ">": "\\b", "`": "\\A", "'": "\\z", s: "[[:space:]]" };

/** A failure is described by the first alternative, as in VPL. */
export function compareAsVpl(answer: Uint8Array, output: Uint8Array, comparison: Comparison): CheckResult {
  const printed = composed(decodeOutput(output));
  const actual = printed.includes("\n") ? printed.replaceAll("\r", "") : printed.replaceAll("\r", "\n");
  const alternatives = composed(decodeOutput(answer)).split(VPL_ALTERNATIVE);
  const results = alternatives.map((expected) => compareOne(expected.replace(OUTER_SPACE, ""), actual, comparison));
  return (
    results.find((result) => result && "fault" in result) ?? (results.includes(undefined) ? undefined : results[0])
  );
}

function compareOne(expected: string, actual: string, comparison: Comparison): CheckResult {
  const exact = /^"(?<whole>.*)"$|^\*"(?<ending>.+)"$/s.exec(expected)?.groups;
  if (exact) return compareExact(exact.whole ?? exact.ending ?? "", actual, exact.ending !== undefined, comparison);
  const [, pattern, flags = ""] = /^\/(.*)\/(.*)$/s.exec(expected) ?? [];
  if (pattern !== undefined && expected.length > 2) return comparePattern(pattern, flags, actual, comparison);

  const isNumbers = expected.split(/[ \t-\r*]+/).every((word) => NUMBER.test(word));
  const piecesOf = (text: string): Piece[] =>
    isNumbers ? findPieces(text, NUMBER_LIKE).filter((piece) => NUMBER.test(piece.text)) : findPieces(text, WORD);
  const lower = (word: string): string => lowerAscii(foldCase(word, comparison));
  const isSame = (wanted: string, given: string): boolean =>
    isNumbers ? isSameNumber(wanted, given, comparison) : lower(wanted) === lower(given);
  const [wanted, given] = [piecesOf(expected), piecesOf(actual)];
  const onlyLast = !isNumbers || expected.startsWith("*");
  const start = onlyLast ? findBestStart(wanted, given, isSame) : 0;
  for (let index = 0; index < Math.max(wanted.length, given.length - start); index++) {
    const [one, other] = [wanted[index], given[start + index]];
    if (one && other && isSame(one.text, other.text)) continue;
    const mismatch = { expectedAt: one?.at ?? expected.length, actualAt: other?.at ?? actual.trimEnd().length };
    const message = describeDifference(expected, actual.trimEnd(), mismatch, isNumbers ? "numbers" : "words");
    return { message, hint: likelyCause(expected, actual.trimEnd()) };
  }
  return undefined;
}

function findPieces(text: string, pattern: RegExp): Piece[] {
  return Array.from(text.matchAll(pattern), (match) => ({ text: match[0], at: match.index }));
}

/**
 * The index of the output's piece at which to start comparing. A right output ends with the answer's pieces. In a wrong
 * one, an extra word would shift them all, so its difference is shown from the start at which the most pieces agree.
 */
function findBestStart(wanted: Piece[], given: Piece[], isSame: (wanted: string, given: string) => boolean): number {
  const agreementAt = (start: number): number => {
    const first = wanted.findIndex(({ text }, index) => !isSame(text, given[start + index]?.text ?? "\n"));
    return first < 0 ? wanted.length : first;
  };
  const last = Math.max(0, given.length - wanted.length);
  let best = { start: last, agreement: agreementAt(last) };
  for (let start = Math.max(0, last - MAX_SHIFT); start < Math.min(given.length, last + MAX_SHIFT); start++) {
    const agreement = best.agreement < wanted.length ? agreementAt(start) : 0;
    if (agreement > best.agreement) best = { start, agreement };
  }
  return best.start;
}

function isSameNumber(wanted: string, given: string, { relativeTolerance = TOLERANCE }: Comparison): boolean {
  if (!NUMBER.test(given)) return false;
  const wholeOf = (text: string): bigint => (/\d/.test(text) ? BigInt(text) : 0n);
  if (INTEGER.test(wanted)) return INTEGER.test(given) && wholeOf(wanted) === wholeOf(given);
  const [right, found] = [Number(wanted) || 0, Number(given) || 0];
  return right === found || Math.abs(right === 0 ? found : (right - found) / right) < relativeTolerance;
}

function compareExact(
  expected: string,
  printed: string,
  onlyEnd: boolean,
  comparison: Comparison,
): Rejection | undefined {
  const actual = /[^\n]$/.test(expected) ? printed.replace(/\n$/, "") : printed;
  const start = onlyEnd ? Math.max(0, actual.length - expected.length) : 0;
  const [wanted, given] = [foldCase(expected, comparison), foldCase(actual.slice(start), comparison)];
  const found = findTextMismatch(wanted, given);
  if (!found) return undefined;
  if (onlyEnd) return { message: { code: "wrong-ending", text: quotable(expected) } };
  return { message: describeDifference(expected, actual, found), hint: likelyCause(wanted, given) };
}

/** The pattern is run by RE2, because JavaScript's own engine can take for ever on a long output. */
function comparePattern(pattern: string, flags: string, actual: string, comparison: Comparison): CheckResult {
  const written = quotable(`/${pattern}/${flags}`);
  const fault = (detail: string): CheckResult => ({ fault: { code: "bad-pattern", pattern: written, detail } });
  if (/[^im ]/.test(flags)) return fault("the only flags are i and m");
  const byLine = flags.includes("m");
  const options =
    (byLine ? RE2JS.MULTILINE : RE2JS.DOTALL) |
    (comparison.ignoreCase || flags.includes("i") ? RE2JS.CASE_INSENSITIVE : 0);
  try {
    const compiled = RE2JS.compile(fromPosix(asBytes(pattern, comparison), byLine), options);
    if (compiled.matcher(asBytes(actual, comparison)).find()) return undefined;
    return { message: { code: "unmatched-pattern", pattern: written } };
  } catch (error) {
    if (error instanceof RE2JSSyntaxException) return fault(visible(error.message));
    throw error;
  }
}

/** VPL matches bytes, so that `c..u` fits "céu". Each byte outside ASCII becomes a character that has no letter case. */
function asBytes(text: string, comparison: Comparison): string {
  return text.replace(/\P{ASCII}/gu, (character) =>
    String.fromCharCode(
      ...Array.from(new TextEncoder().encode(foldCase(character, comparison)), (byte) => 0xe000 + byte),
    ),
  );
}

/**
 * In GNU's extended patterns a backslash in brackets is itself, `\n` and `\d` are letters, `{,3}` is `{0,3}`, and
 * `+?` is an optional `+`.
 */
function fromPosix(pattern: string, byLine: boolean): string {
  const part = /\[(?<not>\^?)(?<set>\]?(?:\[:\w+:\]|[^\]])*)\]|\\(?<escaped>.)|\{,(?=\d*\})|\+\?/gs;
  return pattern.replace(part, (whole, not: string, set: string | undefined, escaped: string | undefined) => {
    if (set !== undefined) {
      const members = set.replace(/\[:\w+:\]|[\\[\]]/g, (member) => (member.length > 1 ? member : `\\${member}`));
      return `[${not}${not && byLine ? "\\n" : ""}${members.replace(/^-/, "\\-")}]`;
    }
    if (escaped === undefined) return whole === "+?" ? "*" : "{0,";
    return GNU_ESCAPES[escaped] ?? (/[wWsSbB1-9]/.test(escaped) ? whole : RE2JS.quote(escaped));
  });
}
