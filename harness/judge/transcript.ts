// The comparison "transcript": the answer is what a terminal shows, which is the output with the input's lines where
// they were typed. The program reads a file, so nobody saw where it waited, and every way to place the input is tried.
import type { Comparison } from "../problem/model.ts";
import type { Mismatch } from "./difference.ts";
import { findMismatch } from "./mismatch.ts";

/** For each count of input lines that may have been typed so far, how much of the output has then been matched. */
type Readings = Map<number, number>;

/** The mismatch of the reading that gets furthest, or undefined if some reading fits the whole output. */
export function findTranscriptMismatch(
  expected: string,
  actual: string,
  input: string,
  comparison: Comparison,
): Mismatch | undefined {
  const inputLines = input.split("\n").map((line) => line.trim());
  let readings: Readings = new Map([[0, 0]]);
  let lineStart = 0;
  for (const line of expected.split("\n")) {
    const next: Readings = new Map();
    let furthest: Mismatch = { expectedAt: -1, actualAt: -1 };
    for (const [typed, at] of readings) {
      const printed = lineAt(actual, at);
      const mismatch = findMismatch(line, printed, comparison);
      if (!mismatch) next.set(typed, Math.min(at + printed.length + 1, actual.length));
      else if (at + mismatch.actualAt > furthest.actualAt) {
        furthest = { expectedAt: lineStart + mismatch.expectedAt, actualAt: at + mismatch.actualAt };
      }
      // The blank lines at the end of the input have been trimmed away.
      const promptLength = findPromptLength(line, inputLines[typed] ?? "", printed);
      if (promptLength !== undefined && typed <= inputLines.length) next.set(typed + 1, at + promptLength);
    }
    if (next.size === 0) return furthest;
    readings = next;
    lineStart += line.length + 1;
  }
  const matched = [...readings.values()].reduce((most, at) => Math.max(most, at));
  return matched === actual.length ? undefined : { expectedAt: expected.length, actualAt: matched };
}

function lineAt(text: string, start: number): string {
  const end = text.indexOf("\n", start);
  return text.slice(start, end < 0 ? text.length : end);
}

/** If the answer's line is a prompt and then what was typed, how much of the printed line that prompt takes. */
function findPromptLength(line: string, typed: string, printed: string): number | undefined {
  if (!line.endsWith(typed)) return undefined;
  const prompt = line.slice(0, line.length - typed.length);
  // The 0 of "Total: 10" was not typed.
  if (/\d$/.test(prompt) && /^\d/.test(typed)) return undefined;
  if (printed.startsWith(prompt)) return prompt.length;
  // Spaces at the end of a line are trimmed, and a prompt may be the last thing on its line.
  return printed === prompt.trimEnd() ? printed.length : undefined;
}
