import { readFileSync } from "node:fs";
import { drawBoard, formatClosingLine, formatMessage } from "../output.ts";
import {
  charactersOf,
  type Game,
  type GuessResult,
  isLetter,
  isWordGuess,
  keyOf,
  type Status,
  startGame,
} from "../rules.ts";

const RIGHT_STEPS = {
  key: keyOf,
  isWordGuess,
  showsAtStart: (character: string): boolean => !isLetter(character),
  reveal: (positions: number[]): number[] => positions,
  isRepeat: (key: string, { hits, errors }: Game): boolean => hits.includes(key) || errors.includes(key),
  addError: (errors: readonly string[], key: string): string[] => [...errors, key],
  isLost: (errors: number): boolean => errors === 6,
  onEndOfInput: (): void => {},
};

/** Solves the problem with the steps of `mistake` in place of the right ones. Each wrong submission calls this. */
export function solve(mistake: Partial<typeof RIGHT_STEPS>): void {
  const steps = { ...RIGHT_STEPS, ...mistake };
  const [secret = "", ...guesses] = readFileSync(0, "utf8").trimEnd().split("\n");
  const game = startGame(secret, 6);
  const characters = charactersOf(secret);
  const shown = characters.map((character) => (steps.showsAtStart(character) ? character : "_"));
  const board = (): string => drawBoard({ ...game, shown });

  function play(text: string, key: string): GuessResult {
    const kind = isLetter(text) ? "letter" : "word";
    if (kind === "word" && !steps.isWordGuess(text, secret)) return "invalid";
    if (steps.isRepeat(key, game)) return "repeated";
    const found = [...characters.keys()].filter(
      (i) => key === steps.key(kind === "word" ? secret : (characters[i] ?? "")),
    );
    for (const i of kind === "word" ? found : steps.reveal(found)) shown[i] = characters[i] ?? "";
    if (found.length > 0) game.hits = [...game.hits, key];
    else game.errors = steps.addError(game.errors, key);
    return found.length > 0 ? `right-${kind}` : `wrong-${kind}`;
  }

  function playAll(): Status {
    for (const text of guesses) {
      const key = steps.key(text);
      process.stdout.write(formatMessage(play(text, key), key) + board());
      if (!shown.includes("_")) return "won";
      if (steps.isLost(game.errors.length)) return "lost";
    }
    steps.onEndOfInput();
    return "playing";
  }

  process.stdout.write(board());
  process.stdout.write(formatClosingLine(playAll(), secret));
}
