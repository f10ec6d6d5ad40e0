import { MAX_SEED } from "./random.ts";
import { badInput, InputError, quote } from "./text.ts";

export interface Request {
  rows: number;
  columns: number;
  seed: number | undefined;
  debug: boolean;
}

interface Word {
  text: string;
  place: string;
}

const MAX_SIDE = 100_000;
const MAX_CELLS = 1_000_000_000;

/** The values come from the arguments or, when those hold none, from the lines. */
export function readRequest(args: string[], lines: Iterable<string>, typed = false): Request {
  const values: Word[] = [];
  let debug = false;
  const add = (text: string, place: string): void => {
    if (text === "--debug") debug = true;
    else values.push({ text, place });
  };

  for (const [index, text] of args.entries()) add(text, `argument ${index + 1}`);
  let number = 0;
  for (const line of values.length === 0 ? lines : []) {
    number++;
    const words = line.match(/[^ \t]+/g) ?? [];
    for (const text of words) add(text, `line ${number}`);
    // Somebody who types "10 20" wants a world at once, not a wait for a seed.
    if (values.length > 3 || (typed && values.length >= (words.length > 1 ? 2 : 3))) break;
  }

  const [x, y, seed] = values;
  if (!x || !y || values.length > 3) throw new InputError("usage: tile-world x y [seed] [--debug]");
  const rows = toInteger(x, "the number of rows", 1, MAX_SIDE);
  const columns = toInteger(y, "the number of columns", 1, MAX_SIDE);
  if (rows * columns > MAX_CELLS) throw badInput(y.place, `${rows} by ${columns} cells`, `at most ${MAX_CELLS} cells`);
  return { rows, columns, seed: seed && toInteger(seed, "the seed", 0, MAX_SEED), debug };
}

function toInteger({ text, place }: Word, name: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw badInput(place, quote(text), `${name}, an integer from ${least} to ${most}`);
}
