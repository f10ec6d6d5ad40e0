// A tool says the same of many mistakes, such as "invalid syntax". These conditions on the source tell them apart.
import type { FaultValues } from "../../message/fault.ts";
import type { Span } from "../outline.ts";
import type { ErrorPattern, PatternDetails, Site } from "./diagnostics.ts";

export type Condition = NonNullable<PatternDetails["when"]>;

/** A longer line is cut, because some patterns take quadratic time. */
const MAX_LINE_LENGTH = 500;

/** Holds if the line's code, in which strings and comments are blank, matches. Named groups become the message's values. */
export function onLine(pattern: RegExp, idiom?: string): PatternDetails {
  return { idiom, when: ({ line }) => valuesOf(pattern, line?.code) };
}

/** As `onLine`, for a pattern that must see the line's string literals. */
export function onWrittenLine(pattern: RegExp, idiom?: string): PatternDetails {
  return { idiom, when: ({ line }) => valuesOf(pattern, line?.text) };
}

/** A condition on the code of all the file's lines. `at` is the index of the site's. */
export function amongLines(
  test: (lines: string[], at: number, name: string) => boolean | FaultValues | undefined,
): Condition {
  return ({ code, line }, { name = "" }) => line && test(code.split("\n"), line.number - 1, name);
}

/** What beginners bring from another language: how to find it on a line, and this language's way to write it. */
export type Spelling = [found: RegExp, idiom: string];

export function otherSpellings(error: RegExp, spellings: Spelling[]): ErrorPattern[] {
  return spellings.map(([found, idiom]) => [
    error,
    "other-spelling",
    onLine(new RegExp(`(?<name>${found.source})`), idiom),
  ]);
}

/** The spans that the site's line lies in, in whole or in part. A site with no line has them all. */
export function spansAround<Kind extends Span>({ line }: Site, spans: Kind[]): Kind[] {
  return line ? spans.filter(({ start, end }) => start <= line.start + line.code.length && line.start < end) : spans;
}

function valuesOf(pattern: RegExp, line = ""): FaultValues | undefined {
  const match = pattern.exec(line.slice(0, MAX_LINE_LENGTH));
  return match ? { ...match.groups } : undefined;
}
