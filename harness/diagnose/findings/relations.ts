// Relations between a wrong output and its answer, such as "the last line is missing", that hold on every failed case.

import type { OutputHint } from "../../message/output-hint.ts";
import { onlyOne } from "../../system/collections.ts";

/** An answer and a wrong output, as the comparison reads them. */
export interface Mismatch {
  expected: string;
  actual: string;
}

const NUMBER = /-?\d+(?:\.\d+)?/g;
const TOKEN = /-?\d+(?:\.\d+)?|\p{L}+|\S/gu;

const linesOf = (text: string): string[] => text.trimEnd().split(/ *\r?\n/);
const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];
const isSame = (one: string[], other: string[]): boolean => one.join("\n") === other.join("\n");

const LINE_RELATIONS: [OutputHint, (expected: string[], actual: string[]) => boolean][] = [
  ["last-line-missing", (expected, actual) => isSame(expected.slice(0, -1), actual)],
  ["first-line-missing", (expected, actual) => isSame(expected.slice(1), actual)],
  ["last-line-extra", (expected, actual) => isSame(expected, actual.slice(0, -1))],
  ["first-line-extra", (expected, actual) => isSame(expected, actual.slice(1))],
];

type NumberTest = (expected: string, actual: string) => boolean;

const decimalsOf = (number: string): number => number.split(".")[1]?.length ?? 0;
const isWhole = (number: string): boolean => /^-?(0|[1-9]\d*)$/.test(number);
const distance = (expected: string, actual: string): number => Math.abs(Number(expected) - Number(actual));
/** One unit in the last place of the number with fewer decimals, with room for the error of binary fractions. */
const lastPlace = (one: string, other: string): number =>
  1.000001 * 10 ** -Math.min(decimalsOf(one), decimalsOf(other));

const isOneMore: NumberTest = (low, high) => isWhole(low) && isWhole(high) && BigInt(high) - BigInt(low) === 1n;

const isPadded: NumberTest = (expected, actual) =>
  /^0\d+$/.test(expected) && /^\d+$/.test(actual) && BigInt(expected) === BigInt(actual);

const isTruncated: NumberTest = (expected, actual) =>
  decimalsOf(expected) > 0 && Math.trunc(Number(expected)) === Number(actual);

// An integer that is printed for 2.25 has lost its fraction, which more decimals would not bring back.
const hasOtherDecimals: NumberTest = (expected, actual) =>
  decimalsOf(expected) !== decimalsOf(actual) &&
  distance(expected, actual) <= (decimalsOf(actual) > 0 ? lastPlace(expected, actual) / 2 : 0);

const isRounded: NumberTest = (expected, actual) =>
  decimalsOf(expected) > 0 &&
  decimalsOf(expected) === decimalsOf(actual) &&
  distance(expected, actual) <= lastPlace(expected, actual);

const NUMBER_RELATIONS: [OutputHint, NumberTest, needsTwoAnswers?: boolean][] = [
  ["leading-zeros", isPadded],
  ["decimals", hasOtherDecimals],
  ["lost-fraction", isTruncated],
  ["rounding", isRounded],
  ["one-too-high", isOneMore, true],
  ["one-too-low", (expected, actual) => isOneMore(actual, expected), true],
];

/** The first relation that holds on every pair. Some would hold on one pair by chance, so they need two different answers. */
export function findRelation(pairs: Mismatch[], passesSome: boolean): OutputHint | undefined {
  if (pairs.some(({ expected, actual }) => expected.trim() === "" || actual.trim() === "")) return undefined;
  const answersVary = new Set(pairs.map(({ expected }) => expected)).size > 1;
  if (answersVary && !passesSome && hasExtraText(pairs)) return "extra-text";
  const lineRelation = LINE_RELATIONS.find(([, holds]) =>
    pairs.every(({ expected, actual }) => holds(linesOf(expected), linesOf(actual))),
  );
  return lineRelation?.[0] ?? findOrderRelation(pairs, answersVary) ?? findNumberRelation(pairs, answersVary);
}

/** For a relation about digits: how many the answers want, or null if they do not agree. */
export function digitsWanted(relation: OutputHint, pairs: Mismatch[]): number | null | undefined {
  if (relation !== "decimals" && relation !== "leading-zeros") return undefined;
  const counts = pairs
    .flatMap(wrongNumbers)
    .map(([wanted]) => (relation === "decimals" ? decimalsOf(wanted) : wanted.length));
  return onlyOne([...new Set(counts)]) ?? null;
}

function findOrderRelation(pairs: Mismatch[], answersVary: boolean): OutputHint | undefined {
  const holds = (split: typeof linesOf, isRearranged: (expected: string[], actual: string[]) => boolean): boolean =>
    pairs.every(({ expected, actual }) => {
      const wanted = split(expected);
      const given = split(actual);
      return !isSame(wanted, given) && isRearranged(wanted, given);
    });
  const isReversed = (wanted: string[], given: string[]): boolean => isSame(wanted.toReversed(), given);
  // Most words must be distinct: among many "yes" and "no", two wrong ones look like a swap.
  const isShuffled = (wanted: string[], given: string[]): boolean =>
    2 * new Set(wanted).size > wanted.length && isSame(wanted.toSorted(), given.toSorted());
  if (holds(linesOf, isReversed) || holds(wordsOf, isReversed)) return "reversed";
  return answersVary && holds(wordsOf, isShuffled) ? "wrong-order" : undefined;
}

/** Whether every output is its answer plus the same extra words, such as a prompt. One of the words must be in no answer. */
function hasExtraText(pairs: Mismatch[]): boolean {
  const extras = pairs.map(extraTokens);
  const [first] = extras;
  if (!first || !extras.every((each) => each && isSame(each, first))) return false;
  const answers = new Set(pairs.flatMap(({ expected }) => expected.match(TOKEN) ?? []));
  return first.some((token) => !/\d/.test(token) && !answers.has(token));
}

/** The output's distinct tokens once the answer's are taken out, or undefined if the output lacks the answer's tokens. */
function extraTokens({ expected, actual }: Mismatch): string[] | undefined {
  const wanted: string[] = expected.match(TOKEN) ?? [];
  const extra = new Set<string>();
  for (const token of (actual.match(TOKEN) ?? []).toReversed()) {
    if (token === wanted.at(-1)) wanted.pop();
    else extra.add(token);
  }
  return wanted.length === 0 ? [...extra].sort() : undefined;
}

/** The relation that holds of every wrong number, where nothing but numbers and spacing is wrong. */
function findNumberRelation(pairs: Mismatch[], answersVary: boolean): OutputHint | undefined {
  const wrong = pairs.map(wrongNumbers);
  if (wrong.some((numbers) => numbers.length === 0)) return undefined;
  const holds = (test: NumberTest): boolean => wrong.flat().every(([expected, actual]) => test(expected, actual));
  return NUMBER_RELATIONS.find(([, test, needsTwoAnswers]) => (answersVary || !needsTwoAnswers) && holds(test))?.[0];
}

function wrongNumbers({ expected, actual }: Mismatch): [expected: string, actual: string][] {
  const skeleton = (text: string): string => text.replace(NUMBER, "0").replace(/\s/g, "");
  if (skeleton(expected) !== skeleton(actual)) return [];
  const given = actual.match(NUMBER) ?? [];
  const paired = (expected.match(NUMBER) ?? []).map((number, at): [string, string] => [number, given[at] ?? ""]);
  return paired.filter(([wanted, found]) => wanted !== found);
}
