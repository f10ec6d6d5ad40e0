import type { Relation } from "../../message/output-hint.ts";
import { numberRelation } from "./numbers.ts";

/** An answer and a wrong output, as the comparison reads them. */
export interface Pair {
  expected: string;
  actual: string;
}

const TOKEN = /-?\d+(?:\.\d+)?|\p{L}+|\S/gu;

const linesOf = (text: string): string[] => text.trimEnd().split(/ *\r?\n/);
const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];
const isSame = (one: string[], other: string[]): boolean => one.join("\n") === other.join("\n");

/** The first that holds on every pair is the one to tell. */
const OF_LINES: [Relation, (expected: string[], actual: string[]) => boolean][] = [
  ["last-line-missing", (expected, actual) => isSame(expected.slice(0, -1), actual)],
  ["first-line-missing", (expected, actual) => isSame(expected.slice(1), actual)],
  ["last-line-extra", (expected, actual) => isSame(expected, actual.slice(0, -1))],
  ["first-line-extra", (expected, actual) => isSame(expected, actual.slice(1))],
];

/** What holds on every failed case. One case alone fits too many stories, so most relations need two. */
export function relationOf(pairs: Pair[], passesSome: boolean): Relation | undefined {
  if (pairs.some(({ expected, actual }) => expected.trim() === "" || actual.trim() === "")) return undefined;
  const isVaried = new Set(pairs.map(({ expected }) => expected)).size > 1;
  if (isVaried && !passesSome && hasExtraText(pairs)) return "extra-text";
  const ofLines = OF_LINES.find(([, holds]) =>
    pairs.every(({ expected, actual }) => holds(linesOf(expected), linesOf(actual))),
  );
  return ofLines?.[0] ?? orderRelation(pairs, isVaried) ?? numberRelation(pairs, isVaried);
}

function orderRelation(pairs: Pair[], isVaried: boolean): Relation | undefined {
  const holds = (split: typeof linesOf, arrange: (expected: string[], actual: string[]) => boolean): boolean =>
    pairs.every(({ expected, actual }) => {
      const [wanted, given] = [split(expected), split(actual)];
      return !isSame(wanted, given) && arrange(wanted, given);
    });
  const isReversed = (wanted: string[], given: string[]): boolean => isSame(wanted.toReversed(), given);
  // Two wrong answers among many a "yes" and "no" may cancel out, with no fault of order behind them.
  const isShuffled = (wanted: string[], given: string[]): boolean =>
    2 * new Set(wanted).size > wanted.length && isSame(wanted.toSorted(), given.toSorted());
  if (holds(linesOf, isReversed) || holds(wordsOf, isReversed)) return "reversed";
  return isVaried && holds(wordsOf, isShuffled) ? "wrong-order" : undefined;
}

/** The answer lies in every output, among words that are the same whatever the case and are no part of any answer. */
function hasExtraText(pairs: Pair[]): boolean {
  const extras = pairs.map(extraTokens);
  const [first] = extras;
  if (!first || !extras.every((each) => each && isSame(each, first))) return false;
  const answers = new Set(pairs.flatMap(({ expected }) => expected.match(TOKEN) ?? []));
  return first.some((token) => !/\d/.test(token) && !answers.has(token));
}

/** The kinds of token that are left when the answer's are taken out, in order; undefined if it is not there. */
function extraTokens({ expected, actual }: Pair): string[] | undefined {
  const wanted: string[] = expected.match(TOKEN) ?? [];
  const extra = new Set<string>();
  for (const token of (actual.match(TOKEN) ?? []).toReversed()) {
    if (token === wanted.at(-1)) wanted.pop();
    else extra.add(token);
  }
  return wanted.length === 0 ? [...extra].sort() : undefined;
}
