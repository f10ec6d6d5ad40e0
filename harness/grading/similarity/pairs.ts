import { twoDecimals } from "../../judge/score.ts";
import { remember, sum } from "../../system/collections.ts";
import type { Listing } from "./listing.ts";
import { type Match, matchesOf } from "./matches.ts";
import { commonRuns, lengthOf, type Runs, runsOf, tally, tokensIn, windowFor } from "./runs.ts";
import { type Tokens, tokensOf } from "./tokens.ts";

/** A student's program. It is read when it is needed, so that a class's sources are never all in memory. */
export interface StudentListing {
  key: string;
  listing(): Listing;
}

export interface ProgramPair {
  students: [string, string];
  /** From 0 to 1: the share of the two programs that matches, leaving out the code that does not count. */
  similarity: number;
  matches: Match[];
}

export interface Likeness {
  /** The most alike first. */
  pairs: ProgramPair[];
  /** The students whose programs are so short that honest ones may well be equal. */
  tooShort: Set<string>;
}

interface Program {
  key: string;
  tokens(): Tokens;
  runs: Runs;
}

type IsCommon = (hash: number) => boolean;

// These were set on real first-year programs; docs/reviewing.md has the figures.
const MIN_SIMILARITY = 0.8;
const MIN_OWN_TOKENS = 80;
/** Different ones. A chain of `if`s says the same thing many times, and is no more evidence for that. */
const MIN_SHARED_RUNS = 45;

const MAX = { tokens: 10_000, partners: 3, indexedRuns: 200_000 };

/** Compares the programs of one exercise. */
export function compareWorks(works: StudentListing[], starters: Listing[]): Likeness {
  const programs = works.map(({ key, listing }): Program => {
    const tokens = (): Tokens => tokensOf(listing(), MAX.tokens);
    return { key, tokens, runs: runsOf(tokens()) };
  });
  const starter = new Set(starters.flatMap((listing) => [...runsOf(tokensOf(listing))]));
  const isCommon = commonRuns(
    programs.map(({ runs }) => runs),
    starter,
  );
  const isShort = ({ runs }: Program): boolean =>
    lengthOf(runs) - tokensIn(runs, (hash) => starter.has(hash)) < MIN_OWN_TOKENS;
  const tooShort = new Set(programs.filter(isShort).map(({ key }) => key));

  const long = programs.filter(({ key }) => !tooShort.has(key));
  const pairs = candidates(long, isCommon).flatMap(([left, right]): ProgramPair[] => {
    const similarity = similarityOf(left.runs, right.runs, isCommon);
    if (similarity < MIN_SIMILARITY) return [];
    const matches = matchesOf(left.tokens(), right.tokens(), isCommon);
    return [{ students: [left.key, right.key], similarity: twoDecimals(similarity), matches }];
  });
  return { pairs: pairs.sort((a, b) => b.similarity - a.similarity), tooShort };
}

/** Each program with the few that share the most runs with it. Trying every pair would take quadratic time. */
function candidates(programs: Program[], isCommon: IsCommon): [Program, Program][] {
  const total = sum(programs.map(({ runs }) => runs.length));
  const window = windowFor(total, MAX.indexedRuns);
  const samples = programs.map(({ runs, tokens }) => {
    const kept = new Set(window === 1 ? runs : runsOf(tokens(), window));
    return [...kept].filter((hash) => !isCommon(hash));
  });
  const holders = new Map<number, number[]>();
  for (const [at, sample] of samples.entries()) for (const hash of sample) remember(holders, hash, () => []).push(at);

  const chosen = new Map<string, [Program, Program]>();
  for (const [at, sample] of samples.entries()) {
    const shared = tally(sample.flatMap((hash) => holders.get(hash) ?? []));
    shared.delete(at);
    for (const [other] of [...shared].sort((a, b) => b[1] - a[1]).slice(0, MAX.partners)) {
      const [first, second] = [Math.min(at, other), Math.max(at, other)];
      chosen.set(`${first} ${second}`, [programs[first], programs[second]] as [Program, Program]);
    }
  }
  return [...chosen.values()];
}

/** Counts tokens, not runs, since moving a function breaks the runs that span its ends. */
function similarityOf(left: Runs, right: Runs, isCommon: IsCommon): number {
  const inRight = new Set(right);
  const shared = new Set(left.filter((hash) => inRight.has(hash) && !isCommon(hash)));
  if (shared.size < MIN_SHARED_RUNS) return 0;
  const inBoth = (passes: (hash: number) => boolean): number => tokensIn(left, passes) + tokensIn(right, passes);
  const matched = inBoth((hash) => shared.has(hash));
  const unmatched = lengthOf(left) + lengthOf(right) - inBoth((hash) => shared.has(hash) || isCommon(hash));
  return matched / (matched + unmatched);
}
