import { File, FingerprintIndex, Region, TokenizedFile } from "@dodona/dolos-core";
import { twoDecimals } from "../../judge/score.ts";
import { remember, sum } from "../../system/collections.ts";
import {
  countTokens,
  findCommonKgrams,
  K,
  type Kgrams,
  type KgramTest,
  kgramsOf,
  type Tokens,
  tally,
  tokensOf,
  winnowingWindow,
} from "./kgrams.ts";
import type { Listing } from "./listing.ts";

/** A student's program. It is read when it is needed, so that a class's sources are never all in memory. */
export interface StudentListing {
  key: string;
  listing(): Listing;
}

export interface ProgramPair {
  students: [string, string];
  /** From 0 to 1: the share of the two programs that matches, leaving out the code that is common in the class. */
  similarity: number;
  /** The longest first. */
  matches: Match[];
}

export type Match = [left: Lines, right: Lines];

/** A range of lines that includes both ends. Lines are counted from 0, through all the files of a listing. */
export type Lines = [first: number, last: number];

export interface PairSearch {
  /** The most alike first. */
  pairs: ProgramPair[];
  /** The students whose programs are so short that honest ones may well be equal. */
  tooShort: Set<string>;
}

interface IndexedProgram {
  key: string;
  readTokens(): Tokens;
  kgrams: Kgrams;
}

// The three thresholds were set on real first-year programs; docs/reviewing.md has the figures.
const MIN_SIMILARITY = 0.8;
const MIN_OWN_TOKENS = 80;
/** Only different k-grams count: a chain of `if`s repeats one many times, and is no more evidence for that. */
const MIN_SHARED_KGRAMS = 45;

const MAX_TOKENS = 10_000;
const MAX_PARTNERS = 3;
const MAX_INDEXED_KGRAMS = 200_000;
const MAX_MATCHES = 50;
/** For each pair, Dolos takes time in the square of the number of k-grams that it is given. */
const MAX_MATCHED_KGRAMS = 1500;

/** Compares the programs of one exercise. `starters` is the code that the teacher handed out. */
export function findSimilarPairs(listings: StudentListing[], starters: Listing[]): PairSearch {
  const programs = listings.map(({ key, listing }): IndexedProgram => {
    const readTokens = (): Tokens => tokensOf(listing(), MAX_TOKENS);
    return { key, readTokens, kgrams: kgramsOf(readTokens()) };
  });
  const starter = new Set(starters.flatMap((listing) => [...kgramsOf(tokensOf(listing))]));
  const allKgrams = programs.map(({ kgrams }) => kgrams);
  const isCommon = findCommonKgrams(allKgrams, starter);
  const isShort = ({ kgrams }: IndexedProgram): boolean =>
    countTokens(kgrams) - countTokens(kgrams, (hash) => starter.has(hash)) < MIN_OWN_TOKENS;
  const tooShort = new Set(programs.filter(isShort).map(({ key }) => key));

  const long = programs.filter(({ key }) => !tooShort.has(key));
  const pairs = findLikelyPairs(long, isCommon).flatMap(([left, right]): ProgramPair[] => {
    const similarity = similarityOf(left.kgrams, right.kgrams, isCommon);
    if (similarity < MIN_SIMILARITY) return [];
    const matches = findMatches(left.readTokens(), right.readTokens(), isCommon);
    return [{ students: [left.key, right.key], similarity: twoDecimals(similarity), matches }];
  });
  return { pairs: pairs.sort((a, b) => b.similarity - a.similarity), tooShort };
}

/** Pairs each program with the few that share the most k-grams with it. Trying every pair would take quadratic time. */
function findLikelyPairs(programs: IndexedProgram[], isCommon: KgramTest): [IndexedProgram, IndexedProgram][] {
  const window = winnowingWindow(sum(programs.map(({ kgrams }) => kgrams.length)), MAX_INDEXED_KGRAMS);
  const samples = programs.map(({ kgrams, readTokens }) => {
    const kept = new Set(window === 1 ? kgrams : kgramsOf(readTokens(), window));
    return [...kept].filter((hash) => !isCommon(hash));
  });
  const holders = new Map<number, number[]>();
  for (const [index, sample] of samples.entries()) {
    for (const hash of sample) remember(holders, hash, () => []).push(index);
  }

  const pairs = new Map<string, [IndexedProgram, IndexedProgram]>();
  for (const [index, sample] of samples.entries()) {
    const shared = tally(sample.flatMap((hash) => holders.get(hash) ?? []));
    shared.delete(index);
    for (const [other] of [...shared].sort((a, b) => b[1] - a[1]).slice(0, MAX_PARTNERS)) {
      const first = Math.min(index, other);
      const second = Math.max(index, other);
      pairs.set(`${first} ${second}`, [programs[first], programs[second]] as [IndexedProgram, IndexedProgram]);
    }
  }
  return [...pairs.values()];
}

/** Counts tokens and not k-grams, since moving a function breaks the k-grams that span its ends. */
function similarityOf(left: Kgrams, right: Kgrams, isCommon: KgramTest): number {
  const inRight = new Set(right);
  const shared = new Set(left.filter((hash) => inRight.has(hash) && !isCommon(hash)));
  if (shared.size < MIN_SHARED_KGRAMS) return 0;
  const countInBoth = (passes?: KgramTest): number => countTokens(left, passes) + countTokens(right, passes);
  const matched = countInBoth((hash) => shared.has(hash));
  const unmatched = countInBoth() - countInBoth((hash) => shared.has(hash) || isCommon(hash));
  return matched / (matched + unmatched);
}

/** The fragments that Dolos finds in both programs. */
function findMatches(left: Tokens, right: Tokens, isCommon: KgramTest): Match[] {
  const window = winnowingWindow(Math.max(left.texts.length, right.texts.length), MAX_MATCHED_KGRAMS);
  const index = new FingerprintIndex(K, window);
  const files = [dolosFileOf(left), dolosFileOf(right)] as const;
  const hashes = index.addFiles([...files]).keys();
  index.addIgnoredHashes([...hashes].filter(isCommon));
  const fragments = index.getPair(...files).buildFragments();
  const linesOf = ({ startRow, endRow }: Region): Lines => [startRow, endRow];
  return fragments
    .sort((a, b) => b.pairs.length - a.pairs.length)
    .slice(0, MAX_MATCHES)
    .map(({ leftSelection, rightSelection }) => [linesOf(leftSelection), linesOf(rightSelection)]);
}

function dolosFileOf({ texts, lines }: Tokens): TokenizedFile {
  const regions = lines.map((line) => new Region(line, 0, line, 0));
  return new TokenizedFile(new File("", ""), texts, regions);
}
