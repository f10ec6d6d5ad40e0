// Which programs of one exercise have each feature. A program is known here by its author's number.
import { sum } from "../../system/collections.ts";

export interface FeatureIndex {
  /** By hash. A feature that only one program has is not here, unless the starter code has it too. */
  shared: Map<number, SharedFeature>;
  /** For each author: the features that others have too, and the number of those that nobody else has. */
  programs: { shared: SharedFeature[]; unique: number }[];
}

export interface SharedFeature {
  holders: number[];
  /** From 0 to 1. An index starts with 0 for the starter code and for what nearly everybody has, and 1 for the rest. */
  weight: number;
}

/** A feature weighs nothing if nine programs in ten have it, but a ring of six is found even in a class of six. */
const COMMON_SHARE = 0.9;
const MIN_COMMON = 6;
/** A feature weighs nothing either if more programs than this have it, which bounds the work for each program. */
const MAX_HOLDERS = 100;

/** An author's number fits beside a 32-bit hash in one float. */
const AUTHORS = 2 ** 20;

/** Finds each feature's holders by sorting, since a map of all the features would take far more memory. */
export function indexFeatures(programs: Uint32Array[], starter: Set<number>): FeatureIndex {
  const entries = new Float64Array(sum(programs.map(({ length }) => length)));
  let filled = 0;
  for (const [author, hashes] of programs.entries()) {
    for (const hash of hashes) entries[filled++] = hash * AUTHORS + author;
  }
  const sent = programs.filter(({ length }) => length > 0).length;
  const maxHolders = Math.min(MAX_HOLDERS, Math.max(MIN_COMMON, COMMON_SHARE * sent));
  const index: FeatureIndex = { shared: new Map(), programs: programs.map(() => ({ shared: [], unique: 0 })) };
  for (const [hash, holders] of groupByHash(entries.sort())) {
    const feature = { holders, weight: starter.has(hash) || holders.length > maxHolders ? 0 : 1 };
    if (holders.length > 1 || feature.weight === 0) index.shared.set(hash, feature);
    if (feature.weight === 0) continue;
    for (const holder of holders) {
      const program = index.programs[holder] as FeatureIndex["programs"][number];
      if (holders.length > 1) program.shared.push(feature);
      else program.unique++;
    }
  }
  return index;
}

function* groupByHash(sorted: Float64Array): Generator<[hash: number, holders: number[]]> {
  let holders: number[] = [];
  for (let at = 0; at < sorted.length; at++) {
    const entry = sorted[at] as number;
    const hash = Math.floor(entry / AUTHORS);
    if (entry !== sorted[at - 1]) holders.push(entry % AUTHORS);
    if ((sorted[at + 1] ?? Infinity) < (hash + 1) * AUTHORS) continue;
    yield [hash, holders];
    holders = [];
  }
}

/** The weight of each program's features. */
export function sizesOf({ programs }: FeatureIndex): number[] {
  return programs.map(({ shared, unique }) => unique + sum(shared.map(({ weight }) => weight)));
}

/** The weight of what one program shares with each of the others. */
export function sharedWeights({ programs }: FeatureIndex, author: number): number[] {
  const totals = programs.map(() => 0);
  for (const { holders, weight } of programs[author]?.shared ?? []) {
    for (const holder of holders) totals[holder] = (totals[holder] as number) + weight;
  }
  totals[author] = 0;
  return totals;
}

/** What is shared counts as a part of the smaller program, so padding a copy does not hide it. */
export function sharesOf(weights: number[], sizes: number[], author: number): number[] {
  return weights.map((weight, other) => weight && weight / Math.min(sizes[author] as number, sizes[other] as number));
}
