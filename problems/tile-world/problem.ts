import type { Problem } from "stdio-judge";
import { readWorld } from "./frame.ts";
import { readRequest } from "./input.ts";
import { worldText } from "./output.ts";
import { seededRandom } from "./random.ts";
import { rollCell } from "./rules.ts";
import { checkStatistics } from "./statistics.ts";

/** Smaller worlds are checked for their frame alone. */
const STATISTICS_FROM = 100_000;
/** The most cells in a case. The search for repeats is quadratic. */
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
      const { rows, columns } = readRequest([], [input.trim()]);
      return rows * columns > MAX_CASE_CELLS ? `expected at most ${MAX_CASE_CELLS} cells` : undefined;
    } catch (error) {
      return (error as Error).message;
    }
  },

  check(input, output) {
    const { rows, columns } = readRequest([], input.split("\n"));
    const world = readWorld(rows, columns, output);
    if ("message" in world) return world;
    return rows * columns >= STATISTICS_FROM ? checkStatistics(world) : undefined;
  },

  answer(input) {
    const { rows, columns, seed } = readRequest([], input.split("\n"));
    const draw = seededRandom(seed ?? 1);
    return worldText(rows, columns, () => rollCell(draw));
  },

  mistakes: [
    {
      file: "swapped-size.ts",
      verdict: "WA",
      hint: "It looks as if you swap the sides. The first value is the number of rows.",
    },
    {
      file: "hyphen-border.ts",
      verdict: "WA",
      hint: "It looks as if you draw the border with hyphens. It takes the em dash, U+2014.",
    },
    {
      file: "else-if.ts",
      verdict: "WA",
      hint: "It looks as if one item rules out the others. Test each item with an if of its own.",
    },
    {
      file: "shared-draw.ts",
      verdict: "WA",
      hint: "It looks as if one random number decides all four items. Draw a new one for each.",
    },
    {
      file: "trap-rate.ts",
      verdict: "WA",
      hint: "It looks as if traps have the probability of enemies. Theirs is 0.3%.",
    },
    {
      file: "percent-as-fraction.ts",
      verdict: "WA",
      hint: "It looks as if you use the percentages as they are. 0.5% is 0.005.",
    },
    {
      file: "reseeded.ts",
      verdict: "WA",
      hint: "It looks as if you seed the generator again inside the loop. Seed it once.",
    },
  ],
} satisfies Problem;
