import { charactersOf, type Game, isShown, type Result, type Status } from "./rules.ts";

const MESSAGES: Record<Result, (key: string) => string> = {
  invalid: () => "Palpite inválido: digite uma letra ou a palavra inteira.",
  repeated: (key) => `Você já tentou '${key}'.`,
  "right-letter": (key) => `Sim, há um '${key}' na palavra!`,
  "wrong-letter": (key) => `Desculpe, não há '${key}' na palavra.`,
  "right-word": (key) => `Sim, a palavra é '${key}'!`,
  "wrong-word": (key) => `Desculpe, a palavra não é '${key}'.`,
};

const ENDINGS: Record<Status, string> = { won: "Você ganhou!", lost: "Você perdeu!", playing: "Jogo interrompido." };

/** Each digit stands for the part that is drawn at that error. */
const GALLOWS = " +---+\n |   |\n 0   |\n213  |\n4 5  |\n     |\n=======";
const PARTS = "O|/\\/\\";

export function drawBoard(game: Game): string {
  const { errors, allowedErrors } = game;
  const gallows = GALLOWS.replace(/\d/g, (part) => (Number(part) < errors.length ? PARTS.charAt(Number(part)) : " "));
  const word = charactersOf(game.secret).map((character) => (isShown(game, character) ? character : "_"));
  const tried = errors.map((key) => ` ${key}`).join(",");
  return `${gallows}\nPalavra: ${word.join(" ")}\nErros (${errors.length}/${allowedErrors}):${tried}\n`;
}

export function drawMessage(result: Result, key: string): string {
  return `${MESSAGES[result](key)}\n`;
}

export function drawEnding(status: Status, secret: string): string {
  return `${ENDINGS[status]} A palavra era ${secret}.\n`;
}
