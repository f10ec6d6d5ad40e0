import { type Options, parseOptions, wordsOf } from "../input.ts";
import { drawBorder, drawRow } from "../output.ts";
import type { Items } from "../rules.ts";

/** Reads the size and the seed from a case's input. */
export function optionsOf(input: string): Options {
  const words = input.split("\n").flatMap((line, index) => wordsOf(line, index + 1));
  return parseOptions(words, false);
}

/** Returns the whole drawing as one text, so it suits only worlds that fit in memory. */
export function worldText(rows: number, columns: number, roll: () => Items): string {
  const drawn = Array.from({ length: rows }, () => drawRow(Array.from({ length: columns }, () => roll())));
  return drawBorder(columns) + drawn.join("") + drawBorder(columns);
}
