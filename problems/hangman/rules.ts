export type Game = {
  secret: string;
  /** The secret's characters, with a _ for each hidden letter. */
  shown: string[];
  allowedErrors: number;
  /** The keys of the right guesses. */
  hits: string[];
  /** The keys of the wrong guesses, in the order tried. */
  errors: string[];
};
export type GuessResult = "invalid" | "repeated" | "right-letter" | "wrong-letter" | "right-word" | "wrong-word";
export type Status = "playing" | "won" | "lost";

const SEPARATORS = [" ", "-", "'", "’"];

export function startGame(secret: string, allowedErrors: number): Game {
  const shown = charactersOf(secret).map((character) => (SEPARATORS.includes(character) ? character : "_"));
  return { secret, shown, allowedErrors, hits: [], errors: [] };
}

/** Plays one guess. The tests follow the rows of the statement's table, and the first that fits gives the result. */
export function guess(game: Game, text: string): { result: GuessResult; key: string; game: Game } {
  const key = keyOf(text);
  if (!isLetter(text) && !isWordGuess(text, game.secret)) return { result: "invalid", key, game };
  if (game.hits.includes(key) || game.errors.includes(key)) return { result: "repeated", key, game };
  const characters = charactersOf(game.secret);
  const hit = { ...game, hits: [...game.hits, key] };
  if (isLetter(text) && characters.map(keyOf).includes(key)) {
    const shown = characters.map((character, i) => (keyOf(character) === key ? character : (game.shown[i] as string)));
    return { result: "right-letter", key, game: { ...hit, shown } };
  }
  const miss = { ...game, errors: [...game.errors, key] };
  if (isLetter(text)) return { result: "wrong-letter", key, game: miss };
  if (key === keyOf(game.secret)) return { result: "right-word", key, game: { ...hit, shown: characters } };
  return { result: "wrong-word", key, game: miss };
}

export function statusOf(game: Game): Status {
  if (!game.shown.includes("_")) return "won";
  return game.errors.length >= game.allowedErrors ? "lost" : "playing";
}

/** The key of a text is its letters alone, in lower case, without diacritics: Guarda-Chuva gives guardachuva. */
export function keyOf(text: string): string {
  const letters = lettersOf(text).map((letter) => letter.toLowerCase());
  // NFD splits ç into c and a cedilla, and \p{M} matches such a mark.
  return letters.join("").normalize("NFD").replace(/\p{M}/gu, "").normalize("NFC");
}

export function isWordGuess(text: string, secret: string): boolean {
  const length = lettersOf(text).length;
  return hasOnlyLettersAndSeparators(text) && length === lettersOf(secret).length && length >= 2;
}

export function hasOnlyLettersAndSeparators(text: string): boolean {
  return charactersOf(text).every((character) => isLetter(character) || SEPARATORS.includes(character));
}

export function lettersOf(text: string): string[] {
  return charactersOf(text).filter(isLetter);
}

/** Splits a text into characters. An accent that is typed as a mark of its own stays with the letter before it. */
export function charactersOf(text: string): string[] {
  return text.split(/(?=\P{M})/u);
}

/** A letter is one Unicode letter (\p{L}) with any marks (\p{M}) after it. */
export function isLetter(text: string): boolean {
  return /^\p{L}\p{M}*$/u.test(text);
}
