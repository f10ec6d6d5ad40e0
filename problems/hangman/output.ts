import type { Game, GuessResult, Status } from "./rules.ts";

const CLOSING_WORDS: Record<Status, string> = {
  won: "Você ganhou!",
  lost: "Você perdeu!",
  playing: "Jogo interrompido.",
};

/** Each digit is an index into PARTS: the head (0) appears at the first error, the trunk (1) at the second, and so on. */
const GALLOWS = " +---+\n |   |\n 0   |\n213  |\n4 5  |\n     |\n=======";
const PARTS = "O|/\\/\\";

export function drawBoard(game: Game): string {
  const { shown, errors, allowedErrors } = game;
  const gallows = GALLOWS.replace(/\d/g, (part) => (Number(part) < errors.length ? PARTS.charAt(Number(part)) : " "));
  const tried = errors.map((key) => ` ${key}`).join(",");
  return `${gallows}\nPalavra: ${shown.join(" ")}\nErros (${errors.length}/${allowedErrors}):${tried}\n`;
}

export function formatMessage(result: GuessResult, key: string): string {
  const messages = {
    invalid: "Palpite inválido: digite uma letra ou a palavra inteira.",
    repeated: `Você já tentou '${key}'.`,
    "right-letter": `Sim, há um '${key}' na palavra!`,
    "wrong-letter": `Desculpe, não há '${key}' na palavra.`,
    "right-word": `Sim, a palavra é '${key}'!`,
    "wrong-word": `Desculpe, a palavra não é '${key}'.`,
  };
  return `${messages[result]}\n`;
}

export function formatClosingLine(status: Status, secret: string): string {
  return `${CLOSING_WORDS[status]} A palavra era ${secret}.\n`;
}
