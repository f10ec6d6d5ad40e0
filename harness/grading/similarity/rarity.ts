// Weighs what the programs of one exercise share by how rare it is among them.
// The constants were set on real programs, and docs/figures.md has the results.
import { sum } from "../../system/collections.ts";
import { type FeatureIndex, indexFeatures, sharedWeights, sharesOf, sizesOf } from "./feature-index.ts";
import { countTokens, type Features } from "./features.ts";

export interface Rarity {
  shapes: FeatureIndex;
  wording: FeatureIndex;
  /** For each author, the program's length without the starter code. */
  ownTokens: number[];
  /** The evidence that an author's program and each other one are copies. From 1 up, it is strong. */
  evidenceWith(author: number): number[];
}

/** A program that has most of the shapes of another, whether those are rare or not. */
interface Relative {
  author: number;
  share: number;
}

const RELATED_SHARE = 0.7;
const MIN_RELATED_SHAPES = 20;
/** Between these two shares, a relative goes from having a vote of its own to sharing one. */
const TWIN_SHARES = [0.75, 0.95] as const;

/** Two programs with the same shapes are strong evidence once what they share has this weight. */
const STRONG_WEIGHT = 40;
/** What the same names, strings and comments add to the evidence. */
const WORDING_BONUS = 0.3;
/** Shorter programs, of some eight lines, are often equal by chance, down to their names. */
const CHANCE_TOKENS = 55;
/** A program is in a ring if it has this much evidence with each of two others. */
const RING_EVIDENCE = 1.15;

/** `programs` has an entry for each author. That of an author who sent nothing has no features. */
export function weighFeatures(programs: Features[], starters: Features[]): Rarity {
  const starterShapes = new Set(starters.flatMap(({ shapes }) => [...shapes]));
  const starterWording = new Set(starters.flatMap(({ wording }) => [...wording]));
  const allShapes = programs.map(({ shapes }) => shapes);
  const allWording = programs.map(({ wording }) => wording);
  const shapes = indexFeatures(allShapes, starterShapes);
  const wording = indexFeatures(allWording, starterWording);
  const ownTokens = allShapes.map((each) => countTokens(each) - countTokens(each, (shape) => starterShapes.has(shape)));

  const relatives = findRelatives(shapes);
  const votes = relatives.map((each, author) => (allShapes[author]?.length ? voteOf(each) : 0));
  weighByVotes(shapes, votes);
  weighByVotes(wording, votes);

  const directEvidence = evidenceFinder(shapes, wording, ownTokens);
  const isInRing = relatives.map(
    ({ length }, author) => length >= 2 && directEvidence(author).filter((each) => each >= RING_EVIDENCE).length >= 2,
  );
  // A large ring's disguised members make its code look common. So to be related to a ring is strong evidence in itself.
  function evidenceWith(author: number): number[] {
    const evidence = directEvidence(author);
    for (const { author: other, share } of relatives[author] ?? []) {
      if (!isInRing[author] && !isInRing[other]) continue;
      evidence[other] = Math.max(evidence[other] as number, Math.min(RING_EVIDENCE, share / RELATED_SHARE));
    }
    return evidence;
  }
  return { shapes, wording, ownTokens, evidenceWith };
}

function findRelatives(unweighted: FeatureIndex): Relative[][] {
  const sizes = sizesOf(unweighted);
  return sizes.map((_, author) => {
    const shared = sharedWeights(unweighted, author).map((count) => (count < MIN_RELATED_SHAPES ? 0 : count));
    const shares = sharesOf(shared, sizes, author);
    return shares.map((share, other) => ({ author: other, share })).filter(({ share }) => share >= RELATED_SHARE);
  });
}

/** Programs that are nearly the same share one vote on what is common. Otherwise six copies would hide each other. */
function voteOf(relatives: Relative[]): number {
  const [low, high] = TWIN_SHARES;
  const twins = relatives.map(({ share }) => Math.max(0, Math.min(1, (share - low) / (high - low))));
  return 1 / (1 + sum(twins));
}

/** What only two programs have keeps its whole weight. In a class of 60, what ten have keeps about a quarter. */
function weighByVotes({ shared }: FeatureIndex, votes: number[]): void {
  // Two more votes keep the logarithms positive in a tiny class.
  const allVotes = sum(votes) + 2;
  for (const feature of shared.values()) {
    const holderVotes = Math.max(2, sum(feature.holders.map((holder) => votes[holder] as number)));
    feature.weight *= (Math.log(allVotes / holderVotes) / Math.log(allVotes / 2)) ** 2;
  }
}

/**
 * The share of the shapes matters most: long honest programs have much in common too, but it is a small part of them.
 * Wording only adds to that, since it is easily changed, and since an editor's template gives strangers the same comments.
 */
function evidenceFinder(shapes: FeatureIndex, wording: FeatureIndex, ownTokens: number[]): Rarity["evidenceWith"] {
  const shapeSizes = sizesOf(shapes);
  const wordingSizes = sizesOf(wording);
  return (author) => {
    const inShapes = sharedWeights(shapes, author);
    const inWording = sharedWeights(wording, author);
    const wordingShares = sharesOf(inWording, wordingSizes, author);
    return sharesOf(inShapes, shapeSizes, author).map((shapeShare, other) => {
      if (shapeShare === 0) return 0;
      const weight = (inShapes[other] as number) + (inWording[other] as number);
      const forWeight = Math.min(2, (weight / STRONG_WEIGHT) ** 0.25);
      const forWording = 1 + WORDING_BONUS * (wordingShares[other] as number) ** 4;
      const forLength =
        Math.min(CHANCE_TOKENS, ownTokens[author] as number, ownTokens[other] as number) / CHANCE_TOKENS;
      return shapeShare * forWeight * forWording * forLength;
    });
  };
}
