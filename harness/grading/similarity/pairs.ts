// Adds up the evidence about each two authors over the exercises, and joins the strong pairs into groups.
import { groupBy, sum } from "../../system/collections.ts";
import { featuresOf, tokensOf } from "./features.ts";
import { describeLikeness, type Likeness } from "./likeness.ts";
import type { Listing } from "./listing.ts";
import { type Rarity, weighFeatures } from "./rarity.ts";

export interface ExercisePrograms {
  /** One for each author. A program is read when it is needed, so that a class's sources are never all in memory. */
  listings: (() => Listing)[];
  /** The code that the teacher handed out. */
  starters: Listing[];
}

export interface AuthorPair {
  authors: [number, number];
  isStrong: boolean;
  /** The exercises that have much of the evidence, by their index. */
  exercises: (Likeness & { index: number })[];
}

export interface PairSearch {
  /** The strong pairs and then the few next ones, each by their evidence. */
  pairs: AuthorPair[];
  /** The authors whom strong pairs join, directly or through others. The group of the strongest pair is the first. */
  groups: number[][];
  /** For each exercise and author, the program's length without the starter code. */
  ownTokens: number[][];
}

interface WeighedPair {
  authors: [number, number];
  byExercise: number[];
  /** From 1 up, the evidence is strong. */
  total: number;
}

/** This many pairs are shown although their evidence is not strong. */
const WEAK_PAIRS = 5;
/** A ring of 50 has over a thousand pairs. Each member's best few are enough to read. */
const MAX_PARTNERS = 3;
/** An exercise with less evidence is left off a pair's page, unless it is the pair's best. */
const SHOWN_EVIDENCE = 0.6;

export function findPairs(exercises: ExercisePrograms[]): PairSearch {
  const featuresIn = (listing: Listing) => featuresOf(tokensOf(listing));
  const rarities = exercises.map(({ listings, starters }) =>
    weighFeatures(
      listings.map((read) => featuresIn(read())),
      starters.map(featuresIn),
    ),
  );
  const authors = exercises[0]?.listings.map((_, author) => author) ?? [];
  const candidates = authors.flatMap((author) => pairsOf(author, rarities)).sort(byTotal);
  const { strong, groupOf } = joinIntoGroups(candidates.filter(isStrong), authors);
  const weak = candidates.filter(({ authors: [left, right] }) => groupOf[left] !== groupOf[right]).slice(0, WEAK_PAIRS);

  function describe(candidate: WeighedPair): AuthorPair {
    const enough = Math.min(SHOWN_EVIDENCE, Math.max(...candidate.byExercise));
    const shown = exercises.flatMap(({ listings }, index) => {
      if ((candidate.byExercise[index] as number) < enough) return [];
      const both = candidate.authors.map((author) => listings[author]?.()) as [Listing, Listing];
      return { index, ...describeLikeness(both, rarities[index] as Rarity) };
    });
    return { authors: candidate.authors, isStrong: isStrong(candidate), exercises: shown };
  }
  const grouped = [...new Set(strong.flatMap((pair) => pair.authors))];
  return {
    pairs: [...strong, ...weak].map(describe),
    groups: groupBy(grouped, (author) => String(groupOf[author])).map((group) => group.sort((a, b) => a - b)),
    ownTokens: rarities.map(({ ownTokens }) => ownTokens),
  };
}

/** An author's pairs with the later authors: the strong ones, and the best of the rest. */
function pairsOf(author: number, rarities: Rarity[]): WeighedPair[] {
  const rows = rarities.map((rarity) => rarity.evidenceWith(author));
  const candidates: WeighedPair[] = [];
  for (let other = author + 1; other < (rows[0]?.length ?? 0); other++) {
    const byExercise = rows.map((row) => row[other] as number);
    const total = combinedEvidence(byExercise);
    if (total > 0) candidates.push({ authors: [author, other], byExercise, total });
  }
  return candidates.sort(byTotal).slice(0, candidates.filter(isStrong).length + WEAK_PAIRS);
}

/**
 * Cubes keep many faint likenesses from adding up to a strong one. Each further exercise gives two honest students
 * another chance to be alike, so a lab of ten needs about three times the evidence of a single problem.
 */
function combinedEvidence(byExercise: number[]): number {
  return sum(byExercise.map((evidence) => evidence ** 3)) / Math.sqrt(byExercise.length);
}

function isStrong({ total }: WeighedPair): boolean {
  return total >= 1;
}

function byTotal(a: WeighedPair, b: WeighedPair): number {
  return b.total - a.total;
}

/** Takes the pairs in their order. It keeps each that joins two groups, or is among the first few of one of its authors. */
function joinIntoGroups(pairs: WeighedPair[], authors: number[]): { strong: WeighedPair[]; groupOf: number[] } {
  let groupOf = authors;
  const partners = authors.map(() => 0);
  const strong: WeighedPair[] = [];
  for (const pair of pairs) {
    const [kept, joined] = pair.authors.map((author) => groupOf[author]) as [number, number];
    if (kept === joined && pair.authors.every((author) => (partners[author] as number) >= MAX_PARTNERS)) continue;
    groupOf = groupOf.map((group) => (group === joined ? kept : group));
    for (const author of pair.authors) partners[author] = (partners[author] as number) + 1;
    strong.push(pair);
  }
  return { strong, groupOf };
}
