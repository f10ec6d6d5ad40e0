import type { Relation } from "../../message/output-hint.ts";
import type { Pair } from "./relations.ts";

const NUMBER = /-?\d+(?:\.\d+)?/g;

type Test = (expected: string, actual: string) => boolean;

const decimalsOf = (number: string): number => number.split(".")[1]?.length ?? 0;
const isWhole = (number: string): boolean => /^-?(0|[1-9]\d*)$/.test(number);
const distance = (expected: string, actual: string): number => Math.abs(Number(expected) - Number(actual));
/** One in the last place of the shorter, with room for the error of binary fractions. */
const lastPlace = (one: string, other: string): number =>
  1.000001 * 10 ** -Math.min(decimalsOf(one), decimalsOf(other));

const isAbove: Test = (low, high) => isWhole(low) && isWhole(high) && BigInt(high) - BigInt(low) === 1n;

const isPadded: Test = (expected, actual) =>
  /^0\d+$/.test(expected) && /^\d+$/.test(actual) && BigInt(expected) === BigInt(actual);

const isCut: Test = (expected, actual) =>
  !Number.isInteger(Number(expected)) && Math.trunc(Number(expected)) === Number(actual);

const hasOtherDecimals: Test = (expected, actual) =>
  decimalsOf(expected) !== decimalsOf(actual) && distance(expected, actual) <= lastPlace(expected, actual) / 2;

const isRounded: Test = (expected, actual) =>
  decimalsOf(expected) > 0 &&
  decimalsOf(expected) === decimalsOf(actual) &&
  distance(expected, actual) <= lastPlace(expected, actual);

const TESTS: [Relation, Test, needsTwoCases?: boolean][] = [
  ["leading-zeros", isPadded],
  ["decimals", hasOtherDecimals],
  ["lost-fraction", isCut],
  ["rounding", isRounded],
  ["one-too-high", isAbove, true],
  ["one-too-low", (expected, actual) => isAbove(actual, expected), true],
];

/** What holds of every wrong number, where nothing but numbers and spacing is wrong. */
export function numberRelation(pairs: Pair[], isVaried: boolean): Relation | undefined {
  const wrong = pairs.map(wrongNumbers);
  if (wrong.some((numbers) => numbers.length === 0)) return undefined;
  const holds = (test: Test): boolean => wrong.flat().every(([expected, actual]) => test(expected, actual));
  return TESTS.find(([, test, needsTwoCases]) => (isVaried || !needsTwoCases) && holds(test))?.[0];
}

function wrongNumbers({ expected, actual }: Pair): [expected: string, actual: string][] {
  const skeleton = (text: string): string => text.replace(NUMBER, "0").replace(/\s/g, "");
  if (skeleton(expected) !== skeleton(actual)) return [];
  const given = actual.match(NUMBER) ?? [];
  const paired = (expected.match(NUMBER) ?? []).map((number, at): [string, string] => [number, given[at] ?? ""]);
  return paired.filter(([wanted, found]) => wanted !== found);
}
