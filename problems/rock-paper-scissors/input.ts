import { badInput, type InputError, quote } from "./lines.ts";
import type { Round, Sign } from "./rules.ts";

export const MAX_VALUE = 1_000_000_000;
export const SIGNS: readonly Sign[] = ["Pedra", "Papel", "Tesoura"];

/** A place in the input. Values are read straight from the line: cutting it into words takes twice as long. */
export interface Cursor {
  lines: Iterator<string>;
  lineNumber: number;
  line: string;
  /** The last word read is `line.slice(start, end)`. */
  start: number;
  end: number;
}

export function openInput(lines: Iterator<string>): Cursor {
  return { lines, lineNumber: 0, line: "", start: 0, end: 0 };
}

export function readBonus(cursor: Cursor, player: 1 | 2): number {
  const bonus = readNumber(cursor, 0, `player ${player}'s bonus`);
  if (cursor.line.slice(cursor.end).trim() === "") return bonus;
  throw badInput(`line ${cursor.lineNumber}`, quote(cursor.line.trim()), `only player ${player}'s bonus`);
}

/** The next round, or undefined at the line that holds only 0. */
export function readRound(cursor: Cursor): Round | undefined {
  const expected = "Pedra, Papel, Tesoura or a line with only 0";
  nextWord(cursor, expected);
  if (cursor.end - cursor.start === 1 && cursor.line.trim() === "0") return undefined;
  const sign1 = toSign(cursor, expected);
  const force1 = readNumber(cursor, 1, "player 1's force");
  nextWord(cursor, "player 2's sign");
  const sign2 = toSign(cursor, "Pedra, Papel or Tesoura");
  const force2 = readNumber(cursor, 1, "player 2's force");
  const factor = readNumber(cursor, 0, "the factor");
  if (!findWord(cursor)) return { sign1, force1, sign2, force2, factor };
  throw badWord(cursor, "the end of the line after the factor");
}

function readNumber(cursor: Cursor, least: number, name: string): number {
  nextWord(cursor, name);
  let value = 0;
  for (let i = cursor.start; i < cursor.end; i++) {
    const digit = cursor.line.charCodeAt(i) - 48;
    value = digit >= 0 && digit <= 9 ? value * 10 + digit : Number.NaN;
  }
  if (value >= least && value <= MAX_VALUE) return value;
  throw badWord(cursor, `${name}, an integer from ${least} to ${MAX_VALUE}`);
}

function toSign(cursor: Cursor, expected: string): Sign {
  const word = cursor.line.slice(cursor.start, cursor.end);
  if (word === "Pedra") return "Pedra";
  if (word === "Papel") return "Papel";
  if (word === "Tesoura") return "Tesoura";
  const sign = SIGNS.find((name) => name.toLowerCase() === word.toLowerCase());
  if (sign) return sign;
  throw badWord(cursor, expected);
}

function nextWord(cursor: Cursor, expected: string): void {
  while (!findWord(cursor)) {
    const next = cursor.lines.next();
    cursor.lineNumber++;
    if (next.done) throw badInput(`line ${cursor.lineNumber}`, "the end of the input", expected);
    cursor.line = next.value;
    cursor.end = 0;
  }
}

/** Moves to the next word of this line, if it has one. */
function findWord(cursor: Cursor): boolean {
  const { line } = cursor;
  let at = cursor.end;
  while (at < line.length && isBlank(line.charCodeAt(at))) at++;
  cursor.start = at;
  while (at < line.length && !isBlank(line.charCodeAt(at))) at++;
  cursor.end = at;
  return at > cursor.start;
}

function isBlank(code: number): boolean {
  return code === 32 || code === 9;
}

function badWord({ line, lineNumber, start, end }: Cursor, expected: string): InputError {
  return badInput(`line ${lineNumber}`, quote(line.slice(start, end)), expected);
}
