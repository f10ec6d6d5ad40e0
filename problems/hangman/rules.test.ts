import * as fc from "fast-check";
import { expect, test } from "vitest";
import { drawBoard } from "./output.ts";
import { guess, keyOf, lettersOf, startGame, statusOf } from "./rules.ts";
import { gameInputs } from "./teacher/generate.ts";

const step = (game, text) => (statusOf(game) === "playing" ? guess(game, text).game : game);
const play = ({ secret, guesses }, allowed = 6) => guesses.reduce(step, startGame(secret, allowed));
const wordOn = (game) => /Palavra: (.*)/.exec(drawBoard(game))[1];
const keysOf = (secret) => [...new Set(lettersOf(secret).map(keyOf))];

test("a key is the letters alone, in lower case, without diacritics", () => {
  expect(["Ç", "Guarda-Chuva", "d’Água", "a\u0303", "Я", "한", "q\u0301"].map(keyOf)).toEqual([
    "c",
    "guardachuva",
    "dagua",
    "a",
    "я",
    "한",
    "q",
  ]);
});

test.each([
  ["maçã", "C", "right-letter"],
  ["maca", "ã", "right-letter"],
  ["maçã", "z", "wrong-letter"],
  ["maçã", "MA-CA", "right-word"],
  ["maçã", "casa", "wrong-word"],
  ["pé", "pá", "wrong-word"],
  ["maçã", "mac", "invalid"],
  ["maçã", "maçã!", "invalid"],
  ["maçã", "-a", "invalid"],
  ["a", "a-", "invalid"],
  ["d'água", "'", "invalid"],
])("in %s the guess %s is %s", (secret, text, result) => {
  expect(guess(startGame(secret, 6), text).result).toBe(result);
});

test("property: a repeated or invalid guess changes no state", () => {
  fc.assert(
    fc.property(gameInputs(fc), fc.constantFrom("7", "?", "-", "a1"), (each, invalid) => {
      const game = play(each);
      for (const key of [...game.hits, ...game.errors]) {
        expect(guess(game, key.toUpperCase())).toEqual({ result: "repeated", key, game });
      }
      expect(guess(game, invalid)).toMatchObject({ result: "invalid", game });
    }),
  );
});

test("property: the order of the right letters does not matter, and only all of them win", () => {
  const orders = gameInputs(fc).chain(({ secret }) =>
    fc.tuple(fc.constant(secret), fc.shuffledSubarray(keysOf(secret))),
  );
  fc.assert(
    fc.property(orders, ([secret, guesses]) => {
      const game = play({ secret, guesses });
      expect(drawBoard(game)).toBe(drawBoard(play({ secret, guesses: guesses.toSorted() })));
      expect(statusOf(game)).toBe(guesses.length === keysOf(secret).length ? "won" : "playing");
    }),
  );
});

test("property: the board shows a letter exactly when it was guessed", () => {
  fc.assert(
    fc.property(gameInputs(fc), ({ secret, guesses }) => {
      const letters = guesses.filter((text) => text.length === 1);
      const shown = keysOf(wordOn(play({ secret, guesses: letters }, Number.POSITIVE_INFINITY)));
      expect(shown).toEqual(keysOf(secret).filter((key) => letters.map(keyOf).includes(key)));
    }),
  );
});

test("property: separators show from the start, and the whole word reveals the rest", () => {
  fc.assert(
    fc.property(gameInputs(fc), ({ secret }) => {
      expect(wordOn(startGame(secret, 6))).toBe([...secret.replace(/\p{L}/gu, "_")].join(" "));
      expect(wordOn(play({ secret, guesses: [keyOf(secret)] }))).toBe([...secret].join(" "));
    }),
  );
});

test("property: a guess costs one error when it is new and wrong, and otherwise none", () => {
  fc.assert(
    fc.property(gameInputs(fc), ({ secret, guesses }) => {
      guesses.reduce(
        (game, text) => {
          const turn = guess(game, text);
          expect(turn.game.errors).toEqual(turn.result.startsWith("wrong") ? [...game.errors, turn.key] : game.errors);
          return turn.game;
        },
        startGame(secret, 6),
      );
    }),
  );
});

test("property: the game is lost at exactly the allowed number of errors", () => {
  fc.assert(
    fc.property(gameInputs(fc), fc.integer({ min: 1, max: 10 }), ({ secret }, allowed) => {
      const after = (errors) => statusOf(play({ secret, guesses: [..."zyxwvutsrq"].slice(0, errors) }, allowed));
      expect([after(allowed - 1), after(allowed)]).toEqual(["playing", "lost"]);
    }),
  );
});

test("property: the case and the accents of the guesses change nothing", () => {
  fc.assert(
    fc.property(gameInputs(fc), ({ secret, guesses }) => {
      const changed = guesses.map((text) => text.toUpperCase().normalize("NFD").replaceAll("Z", "Ž"));
      expect(play({ secret, guesses: changed })).toEqual(play({ secret, guesses }));
    }),
  );
});
