import type { Arbitrary } from "fast-check";
import type { FastCheck } from "stdio-judge";
import { BEATS, MAX_VALUE, type Round, SIGNS } from "../rules.ts";

export interface MatchInput {
  bonus1: number;
  bonus2: number;
  rounds: Round[];
}

/**
 * Ways to choose a bonus from `asked`, the total that a player's forces cost. Most leave the bonus just enough or
 * just short. When fast-check shrinks the rounds, the bonus shrinks with them.
 */
const BONUS_CHOICES: ((asked: number) => number)[] = [
  () => 0,
  (asked) => Math.floor(asked / 2),
  (asked) => asked - 1,
  (asked) => asked,
  (asked) => asked,
  (asked) => asked + 1,
  (asked) => 2 * asked + 5,
  () => MAX_VALUE,
];

/** Generates matches in which exact ties, and a bonus that runs out, are common. */
export function matchInputs(fc: FastCheck): Arbitrary<MatchInput> {
  const choice = fc.nat(BONUS_CHOICES.length - 1);
  return fc
    .tuple(fc.array(rounds(fc), { maxLength: 12, size: "max" }), choice, choice)
    .map(([rounds, first, second]) => {
      const bonus = (index: number, force: "force1" | "force2"): number => {
        const asked = rounds.reduce((sum, round) => sum + round[force] - 1, 0);
        return Math.min(Math.max(BONUS_CHOICES[index]?.(asked) ?? 0, 0), MAX_VALUE);
      };
      return { bonus1: bonus(first, "force1"), bonus2: bonus(second, "force2"), rounds };
    });
}

export function rounds(fc: FastCheck): Arbitrary<Round> {
  const sign = fc.constantFrom(...SIGNS);
  const value = fc.oneof(
    { withCrossShrink: true },
    { arbitrary: fc.integer({ min: 1, max: 4 }), weight: 10 },
    { arbitrary: fc.integer({ min: 1, max: 100_000 }), weight: 1 },
    { arbitrary: fc.integer({ min: 1, max: MAX_VALUE }), weight: 1 },
  );
  // When `offset` is set, one force is put that far from an exact tie with the other.
  const offset = fc.constantFrom(undefined, 0, 0, 1, -1);
  return fc.tuple(sign, value, sign, value, value, offset).map(([sign1, force1, sign2, force2, factor, offset]) => {
    const round = { sign1, force1, sign2, force2, factor };
    if (offset === undefined) return round;
    const near = (tie: number): number => Math.min(Math.max(tie + offset, 1), MAX_VALUE);
    if (BEATS[sign1] === sign2) return { ...round, force1: near(force2 * factor) };
    return { ...round, force2: near(sign1 === sign2 ? force1 : force1 * factor) };
  });
}

export function formatInput({ bonus1, bonus2, rounds }: MatchInput): string {
  const lines = rounds.map((r) => `${r.sign1} ${r.force1} ${r.sign2} ${r.force2} ${r.factor}\n`);
  return `${bonus1}\n${bonus2}\n${lines.join("")}0\n`;
}
