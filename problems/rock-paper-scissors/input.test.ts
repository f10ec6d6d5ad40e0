import * as fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, deliveries } from "../../harness/testing/saved.ts";
import { openInput } from "./cursor.ts";
import { formatGame, games } from "./generate.ts";
import { readBonus, readRound } from "./input.ts";
import { InputError } from "./text.ts";

function parse(...chunks) {
  const input = openInput(chunks.map((chunk) => Buffer.from(chunk)));
  const game = { bonus1: readBonus(input, 1), bonus2: readBonus(input, 2), rounds: [] };
  for (let round = readRound(input); round; round = readRound(input)) game.rounds.push(round);
  return game;
}

test("property: a game that was written is read back, however it is saved and cut into chunks", () => {
  fc.assert(
    fc.property(games(fc), deliveries, (game, deliver) => {
      expect(parse(...deliver(formatGame(game)))).toEqual(game);
    }),
  );
});

test("property: any bytes give a game or a one-line error", () => {
  fc.assert(
    fc.property(damaged(games(fc).map(formatGame)), (bytes) => {
      try {
        expect(parse(bytes).bonus1).toBeGreaterThanOrEqual(0);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^line \d+: found \P{C}+, expected \P{C}+$/u);
      }
    }),
  );
});

test("signs may be in any case, values on separate lines, and anything may follow the 0", () => {
  const round = { sign1: "Pedra", force1: 2, sign2: "Papel", force2: 3, factor: 0 };
  expect(parse(`1\n2\nPEDRA\n2\npapel\n3\n0\n0\n${"x".repeat(50_000)}`)).toEqual({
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
])("%j is refused", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("a line may have 10,000 characters and no more", () => {
  expect(parse(`${"1".padStart(10_000)}\n2\n0\n`).bonus1).toBe(1);
  expect(() => parse(`1\n${"2".padStart(10_001)}\n0\n`)).toThrow("line 2: found a very long line");
});
