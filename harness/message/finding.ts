import { quotable } from "../text/visible.ts";
import type { Message } from "./message.ts";

/** A likely cause of a failure. A finding holds nothing of a hidden case, so a student may see all of it. */
export interface Finding {
  message: Message;
  /** The file as the student named it. `file` and `line` are both null if the location is not known. */
  file: string | null;
  line: number | null;
  /** The line among its neighbours, in order. */
  excerpt: SourceLine[];
}

export interface SourceLine {
  line: number;
  text: string;
}

/** What a program may have, and advice may then name. `diagnose/findings/constructs.ts` looks for each. */
export type Construct =
  | "loop"
  | "printing-loop"
  | "reading-loop"
  | "print"
  | "input"
  | "pause"
  | "unused-read"
  | "assignment"
  | "index"
  | "scanf"
  | "division"
  | "c-string";

export interface ConstructValues {
  /** What the program has at the finding's line, or anywhere if the finding has no line. */
  has?: Construct[];
}

/** Words that are said only of a program that has the construct. */
export function ifHas({ has }: ConstructValues, construct: Construct, words: string, otherwise = ""): string {
  return has?.includes(construct) ? words : otherwise;
}

export const MAX_FINDINGS = 3;
/** How many lines are shown above a finding's line, and below it. */
const CONTEXT_LINES = 2;
const MAX_WIDTH = 160;

export function findingWithoutLocation(message: Message): Finding {
  return { message, file: null, line: null, excerpt: [] };
}

export function excerptAround(text: string, line: number): SourceLine[] {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const first = Math.max(1, line - CONTEXT_LINES);
  return lines.slice(first - 1, line + CONTEXT_LINES).map((lineText, index) => ({
    line: first + index,
    text: quotable(lineText.replaceAll("\t", "    "), MAX_WIDTH),
  }));
}
