import * as fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, deliveries, streamOf } from "../../harness/testing/saved.ts";
import { readOptions } from "./input.ts";
import { MAX_SEED } from "./random.ts";

const side = fc.integer({ min: 1, max: 30_000 });
const optionSets = fc.record({ rows: side, columns: side, seed: fc.option(fc.nat(MAX_SEED), { nil: undefined }) });
const words = ({ rows, columns, seed }) => [rows, columns, seed].filter((value) => value !== undefined).map(String);
const line = (options) => `${words(options).join(" ")}\n`;

test("property: arguments and stdin give the same options, with --debug anywhere", async () => {
  await fc.assert(
    fc.asyncProperty(optionSets, deliveries, fc.nat(3), async (options, deliver, position) => {
      expect(await readOptions([], streamOf(deliver(line(options))))).toEqual({ ...options, debug: false });
      const args = words(options).toSpliced(position, 0, "--debug");
      expect(await readOptions(args, streamOf(["9 9"]))).toEqual({ ...options, debug: true });
    }),
  );
});

test("property: any bytes give options or a one-line error", async () => {
  await fc.assert(
    fc.asyncProperty(damaged(optionSets.map(line)), async (bytes) => {
      try {
        expect((await readOptions([], streamOf([bytes]))).rows).toBeGreaterThan(0);
      } catch (error) {
        expect(error.message).toMatch(/^(usage: |line \d+: found )\P{C}+$/u);
      }
    }),
  );
});

test.each([
  ["5", "usage: tile-world x y [seed] [--debug]"],
  ["1 2 3 4", "usage: tile-world x y [seed] [--debug]"],
  ["0 5", 'argument 1: found "0"'],
  ["5 100001", 'argument 2: found "100001"'],
  ["5 0x10", 'argument 2: found "0x10"'],
  ["100000 10001", "expected at most 1000000000 cells"],
  ["5 5 2147483648", 'argument 3: found "2147483648"'],
])("the arguments %s are refused", async (args, message) => {
  await expect(readOptions(args.split(" "), streamOf([]))).rejects.toThrow(message);
});
