import type { Arbitrary } from "fast-check";
import type { FastCheck } from "stdio-judge";
import { keyOf, lettersOf } from "../rules.ts";

export interface GameInput {
  secret: string;
  guesses: string[];
}

/** A guess may depend on the secret, as the whole word does. */
type MakeGuess = (secret: string) => string;

/** Secrets are short and use few letters, and guesses are many, so that repeats, wins and the sixth error are common. */
export function gameInputs(fc: FastCheck): Arbitrary<GameInput> {
  const letter = fc.constantFrom(..."abcoaAbOBãçÉô");
  const word = fc.string({ unit: letter, minLength: 1, maxLength: 4 });
  const rest = fc.array(fc.tuple(fc.constantFrom("-", " ", "'", "’"), word), { maxLength: 2 });
  const secret = fc
    .tuple(word, fc.boolean(), rest)
    .map(([first, long, rest]) => first + (long ? rest.flat().join("") : ""));

  const fixed = (text: Arbitrary<string>): Arbitrary<MakeGuess> => text.map((value) => () => value);
  const makeGuess = fc.oneof(
    { withCrossShrink: true },
    { arbitrary: fixed(letter), weight: 6 },
    { arbitrary: fixed(fc.constantFrom(..."zyxwvutsrqÚZ")), weight: 10 },
    { arbitrary: fixed(fc.constantFrom("7", "-", "a-", "a1", "ab", "?", "a b")), weight: 2 },
    {
      arbitrary: fc.constantFrom<MakeGuess>(
        keyOf,
        wrongWord,
        (text) => text,
        wrongWord,
        (text) => `${text}!`,
      ),
      weight: 2,
    },
  );
  return fc
    .tuple(fc.array(makeGuess, { maxLength: 20, size: "max" }), secret)
    .map(([makers, secret]) => ({ secret, guesses: makers.map((make) => make(secret)) }));
}

function wrongWord(secret: string): string {
  return `z${lettersOf(secret).slice(1).join("")}`;
}

export function formatInput({ secret, guesses }: GameInput): string {
  return `${[secret, ...guesses].join("\n")}\n`;
}
