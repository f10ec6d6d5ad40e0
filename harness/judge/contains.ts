// The comparison "contains": the answer's lines appear in the output in order, and not inside a longer word or number.
import type { Message } from "../message/message.ts";
import type { Comparison } from "../problem/model.ts";
import { quotable } from "../text/visible.ts";
import { foldCase, isSameToken } from "./mismatch.ts";

/** A whole word, a whole number such as -1.5e-3 or 7,5, or any one other character. */
const PIECE = /(?:(?<![\p{L}\d-])-(?=\d))?[\p{L}\p{M}\p{N}_]+(?:(?<=\d)[.,]\d\w*|(?<=\de)[+-]\d+)*|./gisu;
const MAX_QUOTED = 100;
const MAX_ANSWERS_COMPARED = 50;

/** `answer` is as it is shown, and `actual` is the output with its letter case already folded. */
export function findMissingLine(answer: string, actual: string, comparison: Comparison): Message | undefined {
  const quote = (line: string): string => quotable(line, MAX_QUOTED);
  const lines = answer.split("\n").map((line) => line.trim());
  let from: number | undefined = 0;
  let previous: string | undefined;
  for (const line of lines.filter(Boolean)) {
    from = findEnd(foldCase(line, comparison).match(PIECE) ?? [], actual, from, comparison);
    if (from === undefined) return { code: "missing-line", text: quote(line), after: previous && quote(previous) };
    previous = line;
  }
  return undefined;
}

/** Two answers in words, of which the second would pass for the first, as "not prime" does for "prime". */
export function findNestedAnswers(answers: string[], comparison: Comparison): [string, string] | undefined {
  const short = answers.map((answer) => answer.trim()).filter((answer) => answer && answer.length <= MAX_QUOTED);
  const inWords = [...new Set(short)].filter((answer) => !/\d/.test(answer)).slice(0, MAX_ANSWERS_COMPARED);
  for (const inner of inWords) {
    const holds = (outer: string): boolean => !findMissingLine(inner, foldCase(outer, comparison), comparison);
    const outer = inWords.find((each) => each.length > inner.length && holds(each));
    if (outer) return [quotable(inner), quotable(outer)];
  }
  return undefined;
}

/** Where the first run of these pieces ends in the text, looking from the offset `from`. */
function findEnd(pieces: string[], text: string, from: number, comparison: Comparison): number | undefined {
  const pieceAt = (at: number): string => {
    PIECE.lastIndex = at;
    return PIECE.exec(text)?.[0] ?? "";
  };
  for (let start = from; start < text.length; start += pieceAt(start).length) {
    let end = start;
    const fits = pieces.every((wanted) => {
      const given = pieceAt(end);
      end += given.length;
      return isSameToken(wanted, given, comparison);
    });
    if (fits) return end;
  }
  return undefined;
}
