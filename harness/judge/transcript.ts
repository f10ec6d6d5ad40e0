// The comparison "transcript": the answer is what a terminal shows, which is the output with the input's lines where
// they were typed. The program reads a file, so nobody saw where it waited, and every way to place the input is tried.
import type { Comparison } from "../problem/model.ts";
import { findMismatch, type Mismatch } from "./mismatch.ts";

/** One way to read the answer's lines so far. */
interface Reading {
  /** How much of the output those lines account for. */
  at: number;
  /** The last line was typed. The spaces that end a prompt cannot be told from those that start the next line. */
  followsPrompt: boolean;
}

/** The mismatch of the reading that gets furthest, or undefined if some reading fits the whole output. */
export function findTranscriptMismatch(
  expected: string,
  actual: string,
  input: string,
  comparison: Comparison,
): Mismatch | undefined {
  const inputLines = input.split("\n").map((line) => line.trim());
  // The key is how many lines of the input have been typed.
  let readings = new Map<number, Reading>([[0, { at: 0, followsPrompt: false }]]);
  let lineEnd = -1;
  for (const wholeLine of expected.split("\n")) {
    lineEnd += wholeLine.length + 1;
    const next = new Map<number, Reading>();
    let furthest: Mismatch = { expectedAt: -1, actualAt: -1 };
    for (const [typed, { at, followsPrompt }] of readings) {
      const end = endOfLine(actual, at);
      const line = followsPrompt ? wholeLine.trimStart() : wholeLine;
      const printed = followsPrompt ? actual.slice(at, end).trimStart() : actual.slice(at, end);
      const start = end - printed.length;

      const mismatch = findMismatch(line, printed, comparison);
      if (!mismatch && !next.has(typed))
        next.set(typed, { at: Math.min(end + 1, actual.length), followsPrompt: false });
      if (mismatch && start + mismatch.actualAt > furthest.actualAt) {
        furthest = { expectedAt: lineEnd - line.length + mismatch.expectedAt, actualAt: start + mismatch.actualAt };
      }
      // Blank lines at the end of the input have been trimmed away, so any number of them may be typed.
      const prompt = promptOf(line, inputLines[typed] ?? "");
      if (prompt !== undefined && printed.startsWith(prompt)) {
        next.set(typed + 1, { at: start + prompt.length, followsPrompt: true });
      }
    }
    if (next.size === 0) return furthest;
    readings = next;
  }
  const matched = [...readings.values()].reduce((most, { at }) => Math.max(most, at), 0);
  return matched === actual.length ? undefined : { expectedAt: expected.length, actualAt: matched };
}

function endOfLine(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

/** What comes before the typed text, if the answer's line ends with that. The 0 of "Total: 10" was not typed. */
function promptOf(line: string, typed: string): string | undefined {
  const prompt = line.slice(0, line.length - typed.length);
  return line.endsWith(typed) && !(/\d$/.test(prompt) && /^\d/.test(typed)) ? prompt.trimEnd() : undefined;
}
