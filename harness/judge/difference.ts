import type { Counted, Difference, SplitLine } from "../message/case.ts";
import type { Message } from "../message/message.ts";
import { quotable, visible } from "../text/visible.ts";
import type { Mismatch } from "./mismatch.ts";

/** How many characters are shown on each side of a difference. */
const LEFT = 40;
const RIGHT = 60;
/** How many lines of the output are shown above a difference. */
const LINES_BEFORE = 2;

/** The message for a wrong output: the line and column of the mismatch, and both texts around it. */
export function describeDifference(expected: string, actual: string, mismatch: Mismatch, only?: Counted): Message {
  const { expectedAt, actualAt } = mismatch;
  // Where one text ends and the other goes on with a new line, that line is the one to show.
  const goesOnAlone = (text: string, at: number, other: string, otherAt: number): boolean =>
    text[at] === "\n" && at + 1 < text.length && otherAt === other.length && otherAt > 0;
  const showsNextLine =
    goesOnAlone(expected, expectedAt, actual, actualAt) || goesOnAlone(actual, actualAt, expected, expectedAt);
  // A text that has ended before the line has nothing to mark.
  const mark = (text: string, at: number): SplitLine | null => {
    if (showsNextLine) return at < text.length ? splitLine(text, at + 1) : null;
    return at === text.length && (at === 0 || text[at - 1] === "\n") ? null : splitLine(text, at);
  };
  const precedingText = actual.slice(0, actualAt) + (showsNextLine ? "\n" : "");
  const lineStart = precedingText.lastIndexOf("\n") + 1;
  const lastLines = precedingText.slice(Math.max(0, lineStart - 4096), lineStart).split("\n");
  const difference: Difference = {
    line: countMatches(precedingText, /\n/g) + 1,
    column: precedingText.length - lineStart - countMatches(precedingText.slice(lineStart), /[\ud800-\udbff]/g) + 1,
    before: lastLines.slice(-1 - LINES_BEFORE, -1).map((line) => quotable(line, LEFT + RIGHT)),
    expected: mark(expected, expectedAt),
    actual: mark(actual, actualAt),
  };
  const unseen = showsNextLine || only ? undefined : findInvisibleDifference(expected, actual, mismatch);
  return { code: "difference", ...difference, noOutput: actual === "", unseen, only };
}

/** The line that holds the offset `at`, cut in two there. */
function splitLine(text: string, at: number): SplitLine {
  const left = text.slice(Math.max(0, at - LEFT - 1), at).replace(/^.*\n/s, "");
  const right = text.slice(at, at + RIGHT + 1).replace(/\n.*/s, "");
  return [visible(left.length > LEFT ? `…${left.slice(1)}` : left), quotable(right, RIGHT)];
}

/** The two characters that differ, if a reader could not see the difference: a tab against a space, for example. */
function findInvisibleDifference(
  expected: string,
  actual: string,
  { expectedAt, actualAt }: Mismatch,
): [string, string] | undefined {
  const [wanted = ""] = expected.slice(expectedAt, expectedAt + 2);
  const [found = ""] = actual.slice(actualAt, actualAt + 2);
  const isBlank = (character: string): boolean => /^[ \n]?$/.test(character);
  const isInvisible = (character: string): boolean => !isBlank(character) && visible(character) !== character;
  return isInvisible(wanted) || isInvisible(found) || (isBlank(wanted) && isBlank(found)) ? [wanted, found] : undefined;
}

function countMatches(text: string, pattern: RegExp): number {
  let total = 0;
  while (pattern.test(text)) total++;
  return total;
}
