import type { Comparison } from "../problem/model.ts";
import { composed } from "../text/names.ts";
import { areSameBytes, decodeOutput, tidyLineEnds } from "../text/output.ts";
import { findMissingLine } from "./contains.ts";
import { describeDifference } from "./difference.ts";
import { findMismatch, foldCase } from "./mismatch.ts";
import { likelyCause } from "./near-miss.ts";
import type { Rejection } from "./result.ts";
import { findTranscriptMismatch } from "./transcript.ts";

/** Why the output is wrong, or undefined if it is right. Only a transcript needs the `input`. vpl.ts has VPL's way. */
export function compare(
  answer: Uint8Array,
  output: Uint8Array,
  comparison: Comparison,
  onWindows: boolean,
  input: Uint8Array = new Uint8Array(),
): Rejection | undefined {
  if (areSameBytes(answer, output)) return undefined;
  const { mode } = comparison;
  const shown = { answer: tidy(answer, comparison, onWindows), output: tidy(output, comparison, onWindows) };
  const expected = foldCase(shown.answer, comparison);
  const actual = foldCase(shown.output, comparison);
  if (mode === "contains") {
    const message = findMissingLine(shown.answer, actual, comparison);
    return message && { message, hint: likelyCause(expected, actual) };
  }
  const mismatch =
    mode === "transcript"
      ? findTranscriptMismatch(expected, actual, normalise(input, comparison, onWindows), comparison)
      : findMismatch(expected, actual, comparison);
  if (!mismatch) return undefined;
  const message = describeDifference(shown.answer, shown.output, mismatch, mode === "numbers" ? mode : undefined);
  return { message, hint: likelyCause(expected, actual) };
}

/** The text without the line ends, spaces and letter case that this comparison ignores. */
export function normalise(bytes: Uint8Array, comparison: Comparison, onWindows: boolean): string {
  return foldCase(tidy(bytes, comparison, onWindows), comparison);
}

function tidy(bytes: Uint8Array, { mode, kattis }: Comparison, onWindows: boolean): string {
  const text = decodeOutput(bytes);
  // On Windows, C and Python write each "\n" as CRLF, so even an exact comparison cannot hold that against a program.
  if (mode === "exact") return onWindows ? text.replaceAll("\r\n", "\n") : text;
  if (kattis) return kattis.keepSpaces ? text : text.replaceAll("\r\n", "\n");
  // The look-behinds keep a long run of blanks from taking quadratic time.
  return composed(tidyLineEnds(text))
    .replace(/(?<! ) +(?=\n|$)/g, "")
    .replace(/(?<!\n)\n+$/, "");
}
