import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { describeRow } from "./output.ts";
import { MAX_SEED, seededRandom } from "./random.ts";
import { characterOf, Items, rollCell } from "./rules.ts";
import { itemsOf, readWorld } from "./teacher/frame.ts";
import { worldText } from "./teacher/world.ts";

const TABLE = [
  [Items.Food, 0.01],
  [Items.Weapon, 0.005],
  [Items.Enemy, 0.005],
  [Items.Trap, 0.003],
];
const from = (values) => {
  const queue = [...values];
  return () => queue.shift();
};
const seeded = (rows, columns, seed) => {
  const random = seededRandom(seed);
  return worldText(rows, columns, () => rollCell(random));
};
const draw = fc.oneof(
  fc.integer({ min: 0, max: 12 }).map((n) => n / 1000),
  fc.double({ min: 0, max: 0.99, noNaN: true }),
);
const draws = fc.array(draw, { minLength: 4, maxLength: 4 });
const side = fc.integer({ min: 1, max: 12 });

test("the statement's characters", () => {
  const cells = [Items.None, Items.Food, Items.Weapon, Items.Enemy | Items.Trap];
  expect(cells.map(characterOf).join("")).toBe(' !",');
  expect(describeRow(5, [0, 0, 0, Items.Food | Items.Enemy])).toBe("(5,3) contem 'Comida, Inimigo', caráter %\n");
});

test.each(TABLE.map((row, position) => [...row, position]))(
  "item %i is there below %f, and not at it",
  (flag, probability, position) => {
    const roll = (value) => rollCell(from([1, 1, 1, 1].with(position, value)));
    expect([roll(probability * (1 - 1e-12)), roll(probability)]).toEqual([flag, Items.None]);
  },
);

test("property: flags and characters map one to one", () => {
  const drawn = Array.from({ length: 16 }, (_, items) => characterOf(items).charCodeAt(0));
  expect(drawn.map(itemsOf)).toEqual([...drawn.keys()]);
  fc.assert(
    fc.property(fc.nat(80), (code) => {
      expect(itemsOf(code) !== undefined).toBe(drawn.includes(code));
    }),
  );
});

test("property: each item depends on its own draw alone, and a cell takes exactly four", () => {
  fc.assert(
    fc.property(draws, fc.nat(3), draw, (values, position, other) => {
      const source = from([...values, "next cell"]);
      const changed = rollCell(source) ^ rollCell(from(values.with(position, other)));
      expect(changed & ~TABLE[position][0]).toBe(0);
      expect(source()).toBe("next cell");
    }),
  );
});

test("property: a drawing is read back as the cells that were drawn", () => {
  const worlds = fc.tuple(side, side).chain(([rows, columns]) => {
    const cells = fc.uint8Array({ max: 15, minLength: rows * columns, maxLength: rows * columns });
    return cells.map((each) => ({ rows, columns, cells: each }));
  });
  fc.assert(
    fc.property(worlds, (world) => {
      expect(readWorld(world.rows, world.columns, worldText(world.rows, world.columns, from(world.cells)))).toEqual(
        world,
      );
    }),
  );
});

test("property: a seed gives draws from 0 to below 1, and the same cells whatever the shape", () => {
  fc.assert(
    fc.property(fc.nat(MAX_SEED), side, side, (seed, rows, columns) => {
      expect(Array.from({ length: 200 }, seededRandom(seed)).filter((value) => !(value >= 0 && value < 1))).toEqual([]);
      const cells = (x, y) => readWorld(x, y, seeded(x, y, seed)).cells;
      expect(cells(rows, columns)).toEqual(cells(1, rows * columns));
    }),
  );
});

test("a large seeded world is the one that .NET 10 prints", () => {
  const digest = createHash("sha256")
    .update(seeded(400, 600, 2026))
    .digest("hex");
  expect(digest).toBe("68ccfefee37362cff694285939f0f1e06d93980557a5b8adb651ffc4cef2dc09");
});
