export interface Game {
  secret: string;
  allowedErrors: number;
  /** The keys of the right guesses and of the wrong ones, in the order tried. */
  hits: readonly string[];
  errors: readonly string[];
}

export type Result = "invalid" | "repeated" | "right-letter" | "wrong-letter" | "right-word" | "wrong-word";
export type Status = "playing" | "won" | "lost";

export interface Turn {
  result: Result;
  key: string;
  game: Game;
}

export function startGame(secret: string, allowedErrors: number): Game {
  return { secret, allowedErrors, hits: [], errors: [] };
}

/** The first row that fits gives the result, as in the statement's table. */
export function guess(game: Game, text: string): Turn {
  const key = keyOf(text);
  const hit = { ...game, hits: [...game.hits, key] };
  const miss = { ...game, errors: [...game.errors, key] };
  if (!isLetter(text) && !isWordGuess(text, game.secret)) return { result: "invalid", key, game };
  if (game.hits.includes(key) || game.errors.includes(key)) return { result: "repeated", key, game };
  if (isLetter(text)) {
    const found = lettersOf(game.secret).some((letter) => keyOf(letter) === key);
    return found ? { result: "right-letter", key, game: hit } : { result: "wrong-letter", key, game: miss };
  }
  if (key === keyOf(game.secret)) return { result: "right-word", key, game: hit };
  return { result: "wrong-word", key, game: miss };
}

export function statusOf(game: Game): Status {
  if (charactersOf(game.secret).every((character) => isShown(game, character))) return "won";
  return game.errors.length >= game.allowedErrors ? "lost" : "playing";
}

/** Separators show from the start; a letter, once it or the whole word has been guessed. */
export function isShown(game: Game, character: string): boolean {
  return isSeparator(character) || game.hits.includes(keyOf(character)) || game.hits.includes(keyOf(game.secret));
}

/** The letters alone, in lower case, without diacritics. */
export function keyOf(text: string): string {
  return lettersOf(text)
    .map((letter) => letter.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").normalize("NFC"))
    .join("");
}

export function isWordGuess(text: string, secret: string): boolean {
  const length = lettersOf(text).length;
  return hasOnlyLettersAndSeparators(text) && length === lettersOf(secret).length && length >= 2;
}

export function hasOnlyLettersAndSeparators(text: string): boolean {
  return charactersOf(text).every((character) => isLetter(character) || isSeparator(character));
}

export function lettersOf(text: string): string[] {
  return charactersOf(text).filter(isLetter);
}

/** A character comes with the marks that follow it. */
export function charactersOf(text: string): string[] {
  return text.split(/(?=\P{M})/u);
}

export function isLetter(text: string): boolean {
  return /^\p{L}\p{M}*$/u.test(text);
}

function isSeparator(character: string): boolean {
  return [" ", "-", "'", "’"].includes(character);
}
