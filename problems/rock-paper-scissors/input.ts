import { MAX_VALUE, type Round, SIGNS, type Sign } from "./rules.ts";
import { badLine, type Input, openInput, quote, readLine, splitWords } from "./streams.ts";

const SIGN_OR_END = "Pedra, Papel, Tesoura or a line with only 0";
const SECOND_SIGN = "player 2's sign: Pedra, Papel or Tesoura";

/** Reads the input word by word. `wordsLeft` are the words of the current `line` that have not been read yet. */
export type Scanner = { input: Input; line: string; wordsLeft: string[] };

export function openScanner(stream: NodeJS.ReadableStream): Scanner {
  return { input: openInput(stream), line: "", wordsLeft: [] };
}

/** A bonus stands alone on its line. */
export async function readBonus(scanner: Scanner, player: number): Promise<number> {
  const name = `player ${player}'s bonus`;
  const bonus = await readInteger(scanner, name, 0);
  if (scanner.wordsLeft.length > 0) throw badLine(scanner.input, quote(scanner.line.trim()), `only ${name}`);
  return bonus;
}

/** Reads `sign1 force1 sign2 force2 factor`. Returns undefined at the line with only 0, which ends the input. */
export async function readRound(scanner: Scanner): Promise<Round | undefined> {
  const firstWord = await readWord(scanner, SIGN_OR_END);
  if (scanner.line.trim() === "0") return undefined;

  const sign1 = toSign(scanner, firstWord, SIGN_OR_END);
  const force1 = await readInteger(scanner, "player 1's force", 1);
  const sign2 = toSign(scanner, await readWord(scanner, SECOND_SIGN), SECOND_SIGN);
  const force2 = await readInteger(scanner, "player 2's force", 1);
  const factor = await readInteger(scanner, "the factor", 0);

  const extraWord = scanner.wordsLeft[0];
  if (extraWord !== undefined) throw badLine(scanner.input, quote(extraWord), "the end of the line after the factor");
  return { sign1, force1, sign2, force2, factor };
}

/** A sign may be written in any letter case. */
function toSign(scanner: Scanner, word: string, expected: string): Sign {
  for (const sign of SIGNS) {
    if (sign.toLowerCase() === word.toLowerCase()) return sign;
  }
  throw badLine(scanner.input, quote(word), expected);
}

async function readInteger(scanner: Scanner, name: string, min: number): Promise<number> {
  const word = await readWord(scanner, name);
  const value = Number(word);
  const isDigits = /^[0-9]+$/.test(word);
  if (isDigits && value >= min && value <= MAX_VALUE) return value;
  throw badLine(scanner.input, quote(word), `${name}, an integer from ${min} to ${MAX_VALUE}`);
}

/** Returns the next word, from a later line if the current one has no more. */
async function readWord(scanner: Scanner, expected: string): Promise<string> {
  let word = scanner.wordsLeft.shift();
  while (word === undefined) {
    const line = await readLine(scanner.input);
    if (line === undefined) throw badLine(scanner.input, "the end of the input", expected);
    scanner.line = line;
    scanner.wordsLeft = splitWords(line);
    word = scanner.wordsLeft.shift();
  }
  return word;
}
