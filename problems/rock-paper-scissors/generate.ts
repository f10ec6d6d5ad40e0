import type { Arbitrary } from "fast-check";
import type { FastCheck } from "stdio-judge";
import { MAX_VALUE, SIGNS } from "./input.ts";
import { beats, type Round } from "./rules.ts";

export interface Game {
  bonus1: number;
  bonus2: number;
  rounds: Round[];
}

/** Games that lean toward exact ties and a bonus that runs out. */
export function games(fc: FastCheck): Arbitrary<Game> {
  const bonus = fc.oneof(
    { withCrossShrink: true },
    { arbitrary: fc.nat(12), weight: 2 },
    { arbitrary: fc.nat(200), weight: 2 },
    { arbitrary: fc.nat(MAX_VALUE), weight: 3 },
  );
  return fc.record({ rounds: fc.array(rounds(fc), { maxLength: 12, size: "max" }), bonus1: bonus, bonus2: bonus });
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
    if (beats(sign1, sign2)) return { ...round, force1: near(force2 * factor) };
    return { ...round, force2: near(sign1 === sign2 ? force1 : force1 * factor) };
  });
}

export function formatGame({ bonus1, bonus2, rounds }: Game): string {
  const lines = rounds.map((r) => `${r.sign1} ${r.force1} ${r.sign2} ${r.force2} ${r.factor}\n`);
  return `${bonus1}\n${bonus2}\n${lines.join("")}0\n`;
}
