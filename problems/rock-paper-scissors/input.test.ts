import * as fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, deliveries, streamOf } from "../../harness/testing/saved.ts";
import { openScanner, readBonus, readRound } from "./input.ts";
import { formatInput, matchInputs } from "./teacher/generate.ts";

async function parse(...chunks) {
  const scanner = openScanner(streamOf(chunks));
  const bonus1 = await readBonus(scanner, 1);
  const bonus2 = await readBonus(scanner, 2);
  const rounds = [];
  for (let round = await readRound(scanner); round !== undefined; round = await readRound(scanner)) rounds.push(round);
  return { bonus1, bonus2, rounds };
}

test("property: a match that was written is read back, however it is saved in UTF-8 and cut into chunks", async () => {
  await fc.assert(
    fc.asyncProperty(matchInputs(fc), deliveries, async (match, deliver) => {
      expect(await parse(...deliver(formatInput(match)))).toEqual(match);
    }),
  );
});

test("property: any bytes give a match or a one-line error", async () => {
  await fc.assert(
    fc.asyncProperty(damaged(matchInputs(fc).map(formatInput)), async (bytes) => {
      try {
        expect((await parse(bytes)).bonus1).toBeGreaterThanOrEqual(0);
      } catch (error) {
        expect(error.message).toMatch(/^line \d+: found \P{C}+, expected \P{C}+$/u);
      }
    }),
  );
});

test("signs may be in any case, values on separate lines, and anything may follow the 0", async () => {
  const round = { sign1: "Pedra", force1: 2, sign2: "Papel", force2: 3, factor: 0 };
  expect(await parse(`1\n2\nPEDRA\n2\npapel\n3\n0\n0\n${"x".repeat(50_000)}`)).toEqual({
    bonus1: 1,
    bonus2: 2,
    rounds: [round],
  });
});

test.each([
  ["", "line 1: found the end of the input"],
  ["1 2\n0\n", 'line 1: found "1 2"'],
  ["-1\n2\n0\n", 'line 1: found "-1"'],
  ["1\n1000000001\n0\n", 'line 2: found "1000000001"'],
  ["1\n2\nPedra 1 Papel 1 1\n", "line 4: found the end of the input"],
  ["1\n2\nLagarto 1 Papel 1 1\n0\n", 'line 3: found "Lagarto"'],
  ["1\n2\nPedras 1 Papel 1 1\n0\n", 'line 3: found "Pedras"'],
  ["1\n2\nPedra 1 Papél 1 1\n0\n", 'line 3: found "Papél"'],
  ["1\n2\n\r\nPedra 0 Papel 1 1\n0\n", 'line 4: found "0"'],
  ["1\n2\nPedra 1e3 Papel 1 1\n0\n", 'line 3: found "1e3"'],
  ["1\n2\nPedra ١ Papel 1 1\n0\n", 'line 3: found "١"'],
  ["1\n2\nPedra 1 Papel 1 1 7\n0\n", 'line 3: found "7"'],
  ["1\n2\n0 1\n", 'line 3: found "0"'],
  [`\x1b${"x".repeat(40)}`, `line 1: found "\\u{1b}${"x".repeat(39)}…"`],
])("%j is refused", async (text, message) => {
  await expect(parse(text)).rejects.toThrow(message);
});

test("a line may have 10,000 characters and no more", async () => {
  expect((await parse(`${"1".padStart(10_000)}\n2\n0\n`)).bonus1).toBe(1);
  await expect(parse(`1\n${"2".padStart(10_001)}\n0\n`)).rejects.toThrow("line 2: found a very long line");
  await expect(parse(`1\n2\n${"0".padStart(10_001)}\n`)).rejects.toThrow("line 3: found a very long line");
});
