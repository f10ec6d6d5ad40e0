import type { Problem } from "stdio-judge";
import { seededRandom } from "./random.ts";
import { rollCell } from "./rules.ts";
import { readWorld } from "./teacher/frame.ts";
import { checkStatistics } from "./teacher/statistics.ts";
import { optionsOf, worldText } from "./teacher/world.ts";

/** Smaller worlds are checked for their frame alone. */
const MIN_CELLS_FOR_STATISTICS = 100_000;
/** A case may be no larger, because the checker's search for repeats takes quadratic time. */
const MAX_CASE_CELLS = 300_000;

export default {
  generate(fc) {
    const side = fc.integer({ min: 1, max: 12 });
    const large = fc.constantFrom([400, 600], [800, 300]);
    return fc
      .oneof(
        { withCrossShrink: true },
        { arbitrary: fc.tuple(side, side), weight: 15 },
        { arbitrary: large, weight: 1 },
      )
      .map((size) => ({ input: `${size.join(" ")}\n`, args: size.map(String) }));
  },

  validate(input, args) {
    if (!/^[1-9]\d* [1-9]\d*( (0|[1-9]\d*))?\n$/.test(input)) return "expected one line: x y [seed]";
    if (args && `${args.join(" ")}\n` !== input) return "expected the same values in the arguments and on stdin";
    try {
      const { rows, columns } = optionsOf(input);
      return rows * columns > MAX_CASE_CELLS ? `expected at most ${MAX_CASE_CELLS} cells` : undefined;
    } catch (error) {
      return (error as Error).message;
    }
  },

  check(input, output) {
    const { rows, columns } = optionsOf(input);
    const world = readWorld(rows, columns, output);
    if ("message" in world) return world;
    return rows * columns >= MIN_CELLS_FOR_STATISTICS ? checkStatistics(world) : undefined;
  },

  answer(input) {
    const { rows, columns, seed } = optionsOf(input);
    const random = seededRandom(seed ?? 1);
    return worldText(rows, columns, () => rollCell(random));
  },

  // A mistake's hint goes to a program that prints what the mistake prints, which no random program does.
  // So these mistakes have no hints, and `check` gives the advice.
  mistakes: [
    { file: "swapped-size.ts", verdict: "WA" },
    { file: "hyphen-border.ts", verdict: "WA" },
    { file: "else-if.ts", verdict: "WA" },
    { file: "shared-draw.ts", verdict: "WA" },
    { file: "trap-rate.ts", verdict: "WA" },
    { file: "percent-as-fraction.ts", verdict: "WA" },
    { file: "reseeded.ts", verdict: "WA" },
  ],
} satisfies Problem;
