// Programs are compared by their k-grams: every sequence of K tokens, as Dolos hashes it. Where there are too many,
// winnowing keeps a sample of the hashes that any long match must touch.
import { RollingHash, WinnowFilter } from "@dodona/dolos-core";
import type { Listing, Piece } from "./listing.ts";

/** What is left of a program without its comments, names and layout. */
export interface Tokens {
  texts: string[];
  /** The line of each token, counted from 0 through all the files of the listing. */
  lines: number[];
}

/** The hash of the k-gram that starts at each token. These take so little room that a whole class's stay in memory. */
export type Kgrams = Uint32Array;

export type KgramTest = (hash: number) => boolean;

/** The number of tokens in a k-gram: a line or two. */
export const K = 12;

/** A k-gram that one program repeats more often is part of a table, and matching a table takes quadratic time. */
const MAX_REPEATS = 8;

const TOKEN = /[\p{L}\p{M}\p{N}_$]+|\S/gu;
const NAME = /^[\p{L}_$]/u;
/** Many braces and semicolons can be added or left out at will. */
const OPTIONAL = /^[{};]$/;

export function tokensOf({ files }: Listing, maxTokens = Infinity): Tokens {
  const tokens: Tokens = { texts: [], lines: [] };
  for (const [line, pieces] of files.flatMap(({ lines }) => lines).entries()) {
    for (const text of pieces.flatMap(tokensOfPiece)) {
      if (tokens.texts.length >= maxTokens) return tokens;
      tokens.texts.push(text);
      tokens.lines.push(line);
    }
  }
  return tokens;
}

function tokensOfPiece([kind, text]: Piece): string[] {
  if (kind === "comment") return [];
  if (kind === "string") return ["string"];
  const words = (text.match(TOKEN) ?? []).filter((word) => !OPTIONAL.test(word));
  if (kind === "code" || kind === "function") return words.map((word) => (NAME.test(word) ? "name" : word));
  return words;
}

/** A winnowing window of 1 keeps every k-gram. */
export function kgramsOf({ texts }: Tokens, window = 1): Kgrams {
  return Uint32Array.from(new WinnowFilter(K, window).fingerprints(texts), ({ hash }) => hash);
}

/** The window that keeps about `maxKept` out of `count` k-grams. Winnowing keeps about two of each window. */
export function winnowingWindow(count: number, maxKept: number): number {
  return count <= maxKept ? 1 : Math.ceil((2 * count) / maxKept);
}

/** Finds the k-grams that are no evidence of copying: the starter code's, a table's, and those that much of the class has. */
export function findCommonKgrams(programs: Kgrams[], starter: Set<number>): KgramTest {
  const maxHolders = Math.min(20, Math.max(5, Math.ceil(programs.length / 10)));
  const holders = new Uint8ClampedArray(new RollingHash(K).mod);
  const inTables = new Set<number>();
  for (const kgrams of programs) {
    for (const [hash, times] of tally(kgrams)) {
      holders[hash] = (holders[hash] ?? 0) + 1;
      if (times > MAX_REPEATS) inTables.add(hash);
    }
  }
  return (hash) => (holders[hash] ?? 0) > maxHolders || starter.has(hash) || inTables.has(hash);
}

/** How many of a program's tokens lie in the k-grams that pass a test, or in any k-gram if there is no test. */
export function countTokens(kgrams: Kgrams, passes: KgramTest = () => true): number {
  let count = 0;
  let countedUpTo = 0;
  kgrams.forEach((hash, start) => {
    if (!passes(hash)) return;
    count += start + K - Math.max(start, countedUpTo);
    countedUpTo = start + K;
  });
  return count;
}

/** How many times each value occurs. */
export function tally(values: Iterable<number>): Map<number, number> {
  const times = new Map<number, number>();
  for (const value of values) times.set(value, (times.get(value) ?? 0) + 1);
  return times;
}
