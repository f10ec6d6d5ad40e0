import { MAX_SEED } from "./random.ts";
import { badInput, openInput, quote, readLine, splitWords } from "./streams.ts";

const MAX_SIDE = 100_000;
const MAX_CELLS = 1_000_000_000;
const DEBUG = "--debug";

export type Options = { rows: number; columns: number; seed: number | undefined; debug: boolean };

/** `where` names the word's position in an error message, such as "argument 2" or "line 1". */
type Word = { text: string; where: string };

/** Reads `x y [seed]` from the arguments or, if they hold no value, from the stream. `--debug` may stand anywhere. */
export async function readOptions(args: string[], stream: NodeJS.ReadableStream, atTerminal = false): Promise<Options> {
  const words = args.map((text, index) => ({ text, where: `argument ${index + 1}` }));
  let values = words.filter(isValue);
  let debug = args.includes(DEBUG);
  if (values.length > 0) return parseOptions(values, debug);

  const input = openInput(stream);
  while (values.length <= 3) {
    const line = await readLine(input);
    if (line === undefined) break;
    const lineWords = wordsOf(line, input.lineNumber);
    values = values.concat(lineWords.filter(isValue));
    if (lineWords.some((word) => word.text === DEBUG)) debug = true;

    // At a terminal the input does not end by itself. Somebody who types "10 20" on one line wants a world at once.
    const hasSize = values.length >= 2 && lineWords.length > 1;
    const hasSeed = values.length >= 3;
    if (atTerminal && (hasSize || hasSeed)) break;
  }
  input.reader.close();
  return parseOptions(values, debug);
}

export function parseOptions(values: Word[], debug: boolean): Options {
  const [x, y, seedWord] = values;
  if (x === undefined || y === undefined || values.length > 3) {
    throw new Error("usage: tile-world x y [seed] [--debug]");
  }
  const rows = toInteger(x, "the number of rows", 1, MAX_SIDE);
  const columns = toInteger(y, "the number of columns", 1, MAX_SIDE);
  if (rows * columns > MAX_CELLS) throw badInput(y.where, `${rows} by ${columns} cells`, `at most ${MAX_CELLS} cells`);
  const seed = seedWord === undefined ? undefined : toInteger(seedWord, "the seed", 0, MAX_SEED);
  return { rows, columns, seed, debug };
}

export function wordsOf(line: string, lineNumber: number): Word[] {
  return splitWords(line).map((text) => ({ text, where: `line ${lineNumber}` }));
}

function isValue(word: Word): boolean {
  return word.text !== DEBUG;
}

function toInteger(word: Word, name: string, min: number, max: number): number {
  const value = Number(word.text);
  const isDigits = /^[0-9]+$/.test(word.text);
  if (isDigits && value >= min && value <= max) return value;
  throw badInput(word.where, quote(word.text), `${name}, an integer from ${min} to ${max}`);
}
