import { decodeLines } from "../lines.ts";
import { drawBoard, drawEnding, drawMessage } from "../output.ts";
import { charactersOf, type Game, isLetter, isWordGuess, keyOf, type Result, startGame } from "../rules.ts";
import { readChunks, run, write } from "../stdio.ts";

const RIGHT = {
  key: keyOf,
  isWordGuess,
  showsAtStart: (character: string): boolean => !isLetter(character),
  reveal: (positions: number[]): number[] => positions,
  isRepeat: (key: string, { hits, errors }: Game): boolean => hits.includes(key) || errors.includes(key),
  addError: (errors: readonly string[], key: string): string[] => [...errors, key],
  isLost: (errors: number): boolean => errors === 6,
  onEndOfInput: (): void => {},
};

/** A solution in which a file of `wrong/` replaces one step. */
export function solve(mistake: Partial<typeof RIGHT>): void {
  const steps = { ...RIGHT, ...mistake };
  run(() => {
    const [secret = "", ...guesses] = decodeLines(readChunks());
    const game = startGame(secret, 6);
    const characters = charactersOf(secret);
    const shown = characters.map((character) => (steps.showsAtStart(character) ? character : "_"));
    const board = (): string => drawBoard(game).replace(/^Palavra: .*/m, `Palavra: ${shown.join(" ")}`);

    function play(text: string, key: string): Result {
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

    write(board());
    for (const text of guesses) {
      const key = steps.key(text);
      write(drawMessage(play(text, key), key) + board());
      if (!shown.includes("_")) return write(drawEnding("won", secret));
      if (steps.isLost(game.errors.length)) return write(drawEnding("lost", secret));
    }
    steps.onEndOfInput();
    write(drawEnding("playing", secret));
  });
}
