import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import problem from "../problem.ts";
import { seededRandom } from "../random.ts";
import { plausibleCounts } from "./binomial.ts";
import { countTests, mostPairs, REPEAT_FEATURES } from "./statistics.ts";
import { worldText } from "./world.ts";

const TABLE = [0.01, 0.005, 0.005, 0.003];
const SHAPES = [
  [400, 600],
  [600, 400],
  [300, 800],
  [1000, 240],
];

const cell = (random, rates = TABLE) => rates.reduce((items, rate, bit) => items | (random() < rate ? 1 << bit : 0), 0);

/** Checks a world whose cells come from `roll(random, index)`. */
function check(roll, seed = 1, [rows, columns] = SHAPES[0]) {
  const random = seededRandom(seed);
  let index = 0;
  return problem.check(
    `${rows} ${columns}\n`,
    worldText(rows, columns, () => roll(random, index++)),
  );
}

// These tests compute the binomial tails from log-factorials, so that they share no code with binomial.ts.
const LOG_FACTORIAL = [0];
for (let n = 1; n <= 240_000; n++) LOG_FACTORIAL.push(LOG_FACTORIAL[n - 1] + Math.log(n));

function mass(n, p, from, to) {
  let sum = 0;
  for (let k = from; k <= Math.min(to, n, from + 5000); k++) {
    sum += Math.exp(
      LOG_FACTORIAL[n] - LOG_FACTORIAL[k] - LOG_FACTORIAL[n - k] + k * Math.log(p) + (n - k) * Math.log1p(-p),
    );
  }
  return sum;
}

function chance({ holds }, scale) {
  const of = (items) => TABLE.reduce((p, rate, bit) => p * (items & (1 << bit) ? rate * scale : 1 - rate * scale), 1);
  return Array.from({ length: 16 }, (_, items) => (holds(items) ? of(items) : 0)).reduce((a, b) => a + b);
}

describe("a right program", () => {
  test.each(SHAPES)(
    "is rejected at %i by %i with probability at most 1e-9, over all tests and all rates within 1%%",
    (rows, columns) => {
      let risk = 0;
      for (const { feature, region, least, most } of countTests(rows, columns)) {
        const n = region.rows * region.columns;
        risk +=
          mass(n, chance(feature, 0.99), Math.max(0, least - 3000), least - 1) +
          mass(n, chance(feature, 1.01), most + 1, n);
      }
      const cells = rows * columns;
      for (const feature of REPEAT_FEATURES) {
        risk += 2 * cells * mass(cells / 2, chance(feature, 1.01) ** 2, mostPairs(cells, feature) / 2 + 1, cells);
      }
      expect(risk).toBeLessThanOrEqual(1e-9);
      expect(risk).toBeGreaterThan(1e-10);
    },
  );

  test("property: the plausible counts are the narrowest that keep each tail within the risk", () => {
    const rates = fc.integer({ min: 1, max: 300 }).map((n) => n / 1000);
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 3000 }), rates, fc.constantFrom(1.1e-3, 1.1e-12), (n, p, risk) => {
        const [least, most] = plausibleCounts(n, p, p, risk);
        expect(Math.max(mass(n, p, 0, least - 1), mass(n, p, most + 1, n))).toBeLessThanOrEqual(risk);
        expect(Math.min(mass(n, p, 0, least), mass(n, p, most, n))).toBeGreaterThan(risk);
      }),
    );
  });

  test.each([0.99, 1, 1.01])("passes with its rates times %f", (scale) => {
    const rates = TABLE.map((rate) => rate * scale);
    for (const [seed, shape] of SHAPES.entries())
      expect(check((random) => cell(random, rates), seed, shape)).toBeUndefined();
  });

  test.each([1, 2026, 1_700_000_000])("passes with rand() modulo 1000 as on Windows, from seed %i", (seed) => {
    let state = seed;
    const rand = () => {
      state = (Math.imul(state, 214013) + 2531011) | 0;
      return (state >> 16) & 0x7fff;
    };
    expect(check(() => cell(() => rand() % 1000, [10, 5, 5, 3]))).toBeUndefined();
  });
});

describe("the checker's power", () => {
  const sharedDraw = (random) => {
    const value = random();
    return cell(() => value);
  };
  const elseIf = (random) => [1, 2, 4, 8].find((_, bit) => random() < TABLE[bit]) ?? 0;
  const periodic = (period) => {
    const cells = [];
    return (random, index) => {
      cells[index % period] ??= cell(random);
      return cells[index % period];
    };
  };
  const uneven = (random, index) =>
    cell(
      random,
      TABLE.map((rate) => rate * (index < 120_000 ? 1.5 : 0.5)),
    );

  test.each([
    [
      "traps at 0.5%",
      () => (random) => cell(random, TABLE.with(3, 0.005)),
      /^traps fill 0\.\d\d% of the cells, expected 0\.30%$/,
    ],
    ["food a quarter too rare", () => (random) => cell(random, TABLE.with(0, 0.0075)), /^food fills/],
    ["an empty world", () => () => 0, /^food fills 0\.00%/],
    ["a chain of else if", () => elseIf, /^0 cells hold two or more items, expected about 44$/],
    ["one draw for all four items", () => sharedDraw, /^1\d\d\d cells hold two or more items/],
    ["more items in the top half", () => uneven, / in rows \d+ to \d+/],
    ["a second half that repeats the first", () => periodic(120_000), /the same 120000 cells later/],
    ["a generator with a period of 65,537 cells", () => periodic(65_537), /the map repeats/],
  ])("rejects %s", (_, make, message) => {
    for (const [seed, shape] of SHAPES.entries()) expect(check(make(), seed, shape)?.message.en).toMatch(message);
  });

  test.each([
    [" — —\n| | |\n — —\n\n", undefined],
    [" — — \n| |/| \n — — \n", undefined],
    [" - -\n| | |\n - -\n", 'line 1 has " - -"'],
    [" —\n| | |\n —\n", "line 1 has 1 dashes, expected 2"],
    [" — —\n| |\n — —\n", "line 2 has 3 characters, expected 5"],
    [" — —\n| |0|\n — —\n", 'line 2, column 4 has "0"'],
    [" — —\n|   |\n — —\n", 'line 2, column 3 has " ", expected "|"'],
    ["", "the drawing has 0 lines"],
  ])("judges the frame of %j", (output, message) => {
    expect(problem.check("1 2\n", output)?.message.en.slice(0, message?.length)).toBe(message);
  });
});
