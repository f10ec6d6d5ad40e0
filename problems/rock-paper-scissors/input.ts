import { MAX_VALUE, type Round, SIGNS, type Sign } from "./rules.ts";
import { badLine, type Input, openInput, quote, readLine, splitWords } from "./streams.ts";

/** Reads the input word by word. `wordsLeft` are the words of the current `line` that have not been read yet. */
export type Scanner = { input: Input; line: string; wordsLeft: string[] };

/** `expected` says what the word should be, for an error message. */
type Word = { text: string; expected: string };

export function openScanner(stream: NodeJS.ReadableStream): Scanner {
  return { input: openInput(stream), line: "", wordsLeft: [] };
}

/** A bonus stands alone on its line. */
export async function readBonus(scanner: Scanner, player: number): Promise<number> {
  const expected = `player ${player}'s bonus`;
  const bonus = toInteger(scanner, await readWord(scanner, expected), 0);
  if (scanner.wordsLeft.length > 0) throw badLine(scanner.input, quote(scanner.line.trim()), `only ${expected}`);
  return bonus;
}

/** Reads `sign1 force1 sign2 force2 factor`. Returns undefined at the line with only 0, which ends the input. */
export async function readRound(scanner: Scanner): Promise<Round | undefined> {
  const firstWord = await readWord(scanner, "Pedra, Papel, Tesoura or a line with only 0");
  if (scanner.line.trim() === "0") return undefined;

  const sign1 = toSign(scanner, firstWord);
  const force1 = toInteger(scanner, await readWord(scanner, "player 1's force"), 1);
  const sign2 = toSign(scanner, await readWord(scanner, "player 2's sign: Pedra, Papel or Tesoura"));
  const force2 = toInteger(scanner, await readWord(scanner, "player 2's force"), 1);
  const factor = toInteger(scanner, await readWord(scanner, "the factor"), 0);

  const extraWord = scanner.wordsLeft[0];
  if (extraWord !== undefined) throw badLine(scanner.input, quote(extraWord), "the end of the line after the factor");
  return { sign1, force1, sign2, force2, factor };
}

/** Returns the next word, from a later line if the current one has no more. */
async function readWord(scanner: Scanner, expected: string): Promise<Word> {
  let text = scanner.wordsLeft.shift();
  while (text === undefined) {
    const line = await readLine(scanner.input);
    if (line === undefined) throw badLine(scanner.input, "the end of the input", expected);
    scanner.line = line;
    scanner.wordsLeft = splitWords(line);
    text = scanner.wordsLeft.shift();
  }
  return { text, expected };
}

/** A sign may be written in any letter case. */
function toSign(scanner: Scanner, word: Word): Sign {
  for (const sign of SIGNS) {
    if (sign.toLowerCase() === word.text.toLowerCase()) return sign;
  }
  throw badLine(scanner.input, quote(word.text), word.expected);
}

function toInteger(scanner: Scanner, word: Word, min: number): number {
  const value = Number(word.text);
  const isDigits = /^[0-9]+$/.test(word.text);
  if (isDigits && value >= min && value <= MAX_VALUE) return value;
  throw badLine(scanner.input, quote(word.text), `${word.expected}, an integer from ${min} to ${MAX_VALUE}`);
}
