import { type Cursor, endsWord, findWord, nextWord, textFrom } from "./cursor.ts";
import type { Round, Sign } from "./rules.ts";
import { badInput, type InputError, quote } from "./text.ts";

export const MAX_VALUE = 1_000_000_000;
export const SIGNS: readonly Sign[] = ["Pedra", "Papel", "Tesoura"];

const ZERO = 48;
/** Setting this bit turns an ASCII capital into its small letter. */
const SMALL = 32;
const SPELLINGS = SIGNS.map((sign) => Buffer.from(sign.toLowerCase()));

export function readBonus(cursor: Cursor, player: 1 | 2): number {
  const bonus = readNumber(cursor, 0, `player ${player}'s bonus`);
  if (!findWord(cursor)) return bonus;
  throw badInput(`line ${cursor.lineNumber}`, quote(wholeLine(cursor)), `only player ${player}'s bonus`);
}

/** The next round, or undefined at the line that holds only 0. */
export function readRound(cursor: Cursor): Round | undefined {
  const expected = "Pedra, Papel, Tesoura or a line with only 0";
  requireWord(cursor, expected);
  if (cursor.bytes[cursor.at] === ZERO && wholeLine(cursor) === "0") return undefined;
  const sign1 = readSign(cursor, expected);
  const force1 = readNumber(cursor, 1, "player 1's force");
  const sign2 = readSign(cursor, "player 2's sign: Pedra, Papel or Tesoura");
  const force2 = readNumber(cursor, 1, "player 2's force");
  const factor = readNumber(cursor, 0, "the factor");
  if (!findWord(cursor)) return { sign1, force1, sign2, force2, factor };
  throw badWord(cursor, "the end of the line after the factor");
}

function readNumber(cursor: Cursor, least: number, name: string): number {
  requireWord(cursor, name);
  const { bytes } = cursor;
  let { at } = cursor;
  let value = 0;
  for (let digit = (bytes[at] as number) - ZERO; digit >= 0 && digit <= 9; digit = (bytes[++at] as number) - ZERO) {
    value = value * 10 + digit;
  }
  if (!endsWord(bytes[at]) || value < least || value > MAX_VALUE) {
    throw badWord(cursor, `${name}, an integer from ${least} to ${MAX_VALUE}`);
  }
  cursor.at = at;
  return value;
}

function readSign(cursor: Cursor, expected: string): Sign {
  requireWord(cursor, expected);
  const { bytes, at } = cursor;
  for (let index = 0; index < SPELLINGS.length; index++) {
    const spelling = SPELLINGS[index] as Buffer;
    let length = 0;
    while (length < spelling.length && ((bytes[at + length] as number) | SMALL) === spelling[length]) length++;
    if (length < spelling.length || !endsWord(bytes[at + length])) continue;
    cursor.at += length;
    return SIGNS[index] as Sign;
  }
  throw badWord(cursor, expected);
}

function requireWord(cursor: Cursor, expected: string): void {
  if (findWord(cursor) || nextWord(cursor)) return;
  throw badInput(`line ${cursor.lineNumber}`, "the end of the input", expected);
}

function wholeLine(cursor: Cursor): string {
  return textFrom(cursor, cursor.lineStart).trim();
}

function badWord(cursor: Cursor, expected: string): InputError {
  return badInput(`line ${cursor.lineNumber}`, quote(textFrom(cursor, cursor.at).replace(/[ \t].*/s, "")), expected);
}
