import * as fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, deliveries, streamOf } from "../../harness/testing/saved.ts";
import { readGuess, readSecret } from "./input.ts";
import { drawBoard } from "./output.ts";
import { guess, startGame } from "./rules.ts";
import { openInput } from "./streams.ts";
import { formatInput, gameInputs } from "./teacher/generate.ts";

async function parse(...chunks) {
  const input = openInput(streamOf(chunks));
  const secret = await readSecret(input);
  const guesses = [];
  for (let text = await readGuess(input); text !== undefined; text = await readGuess(input)) guesses.push(text);
  return { secret, guesses };
}

test("property: a game that was written is read back, however it is saved in UTF-8 and cut into chunks", async () => {
  await fc.assert(
    fc.asyncProperty(gameInputs(fc), deliveries, async (game, deliver) => {
      expect(await parse(...deliver(formatInput(game)))).toEqual(game);
      expect(await parse(formatInput(game).normalize("NFD"))).toEqual(game);
    }),
  );
});

test("property: any bytes give a game or a one-line error", async () => {
  await fc.assert(
    fc.asyncProperty(damaged(gameInputs(fc).map(formatInput)), async (bytes) => {
      try {
        const { secret, guesses } = await parse(bytes);
        const game = guesses.reduce((state, text) => guess(state, text).game, startGame(secret, 6));
        expect(drawBoard(game).split("\n")).toHaveLength(10);
      } catch (error) {
        expect(error.message).toMatch(/^line \d+: found \P{C}+, expected \P{C}+$/u);
      }
    }),
  );
});

test("a guess in another encoding is refused, even as the last byte", async () => {
  await expect(parse("maçã\n", Buffer.from("ç", "latin1"))).rejects.toThrow(/^line 2: .*expected UTF-8$/);
});

test.each([
  ["\n\n", "line 3: found the end of the input, expected the secret"],
  ["\nr2d2\n", 'line 2: found "r2d2"'],
  ["- '\n", `line 1: found "- '"`],
  [`${"a".repeat(101)}\n`, "line 1: found 101 characters"],
  [`casa\n${"a".repeat(10_001)}\n`, "line 2: found a very long line"],
])("bad input %# is refused", async (text, message) => {
  await expect(parse(text)).rejects.toThrow(message);
});
