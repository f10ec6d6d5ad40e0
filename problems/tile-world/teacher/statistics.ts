// The statistical tests of a large world, in four families: each item's frequency, cells with several items,
// the spread over the map, and repeats. harness/docs/tile-world-checker.md gives the reasoning.
import { Items, PROBABILITY } from "../rules.ts";
import { plausibleCounts } from "./binomial.ts";
import type { World } from "./frame.ts";
import {
  type Bilingual,
  frequencyHint,
  HINTS,
  mapRepeats,
  partOfMap,
  type Rejection,
  wrongCount,
  wrongFrequency,
} from "./messages.ts";

/** A right program fails a world with at most this probability. Each of the four families of tests gets a quarter. */
const RISK = 1e-9;
/** A right program's probabilities may differ from the statement's by this fraction of them. */
const TOLERANCE = 0.01;
/** The tests of the spread cut the map into this many bands, across and down. */
const BANDS = 4;

/** Something to count in cells, such as traps or two or more items. Each cell has it independently of the others. */
export interface Feature {
  name: Bilingual;
  holds(items: Items): boolean;
}

export interface Region {
  /** How a message names the region. The whole map has no name. */
  name?: Bilingual;
  top: number;
  left: number;
  rows: number;
  columns: number;
}

/** The number of cells of a region that hold a feature must be from `least` to `most`. */
export interface CountTest {
  feature: Feature;
  region: Region;
  least: number;
  most: number;
}

const ITEM_TABLE = [
  { name: { en: "food", pt: "comida" }, flag: Items.Food, probability: PROBABILITY.food },
  { name: { en: "weapons", pt: "armas" }, flag: Items.Weapon, probability: PROBABILITY.weapon },
  { name: { en: "enemies", pt: "inimigos" }, flag: Items.Enemy, probability: PROBABILITY.enemy },
  { name: { en: "traps", pt: "armadilhas" }, flag: Items.Trap, probability: PROBABILITY.trap },
];
const SINGLE_ITEMS: Feature[] = ITEM_TABLE.map(({ name, flag }) => ({ name, holds: (items) => (items & flag) !== 0 }));
const ANY_ITEM: Feature = { name: { en: "items", pt: "itens" }, holds: (items) => items !== Items.None };
const SEVERAL_ITEMS: Feature = {
  name: { en: "two or more items", pt: "dois ou mais itens" },
  holds: (items) => (items & (items - 1)) !== 0, // Clears the lowest flag, and asks whether another is left.
};
export const REPEAT_FEATURES = [ANY_ITEM, ...SINGLE_ITEMS];

export function checkStatistics(world: World): Rejection | undefined {
  for (const test of countTests(world.rows, world.columns)) {
    const count = countCells(world, test);
    if (count < test.least || count > test.most)
      return { message: messageFor(test, count), hint: hintFor(test, count) };
  }
  for (const feature of REPEAT_FEATURES) {
    const { distance, pairs } = commonestDistance(world, feature);
    const most = mostPairs(world.cells.length, feature);
    if (pairs <= most) continue;
    return { message: mapRepeats(feature.name, pairs, distance, most), hint: HINTS.repeat };
  }
  return undefined;
}

/** Returns the first three families of tests: each item's frequency, cells with several items, and the spread. */
export function countTests(rows: number, columns: number): CountTest[] {
  const whole = { top: 0, left: 0, rows, columns };
  const parts = [...splitMap(whole, BANDS, 1), ...splitMap(whole, 1, BANDS), ...splitMap(whole, BANDS, BANDS)];
  const lines = [...splitMap(whole, rows, 1), ...splitMap(whole, 1, columns)];
  return [
    ...makeFamily(combinations(SINGLE_ITEMS, [whole])),
    ...makeFamily(combinations([SEVERAL_ITEMS], [whole])),
    ...makeFamily([...combinations([ANY_ITEM, ...SINGLE_ITEMS], parts), ...combinations([ANY_ITEM], lines)]),
  ];
}

/**
 * The test for repeats: returns how many pairs of cells, all at one distance, may both hold the feature.
 * Pairs that share a cell are not independent. But the pairs at one distance can be split into two sets, each of at
 * most cells / 2 pairs that share no cell. Each set's count is binomial, so the limit is twice the limit for one set.
 */
export function mostPairs(cells: number, feature: Feature): number {
  const both = chance(feature, 1 + TOLERANCE) ** 2;
  const risk = RISK / 4 / (2 * cells * REPEAT_FEATURES.length);
  return 2 * plausibleCounts(Math.floor(cells / 2), both, both, risk)[1];
}

/** The probability that a cell holds a feature, when the statement's probabilities are multiplied by `scale`. */
function chance(feature: Feature, scale: number): number {
  let total = 0;
  for (let items = 0; items < 16; items++) {
    const factors = ITEM_TABLE.map(({ flag, probability }) =>
      items & flag ? probability * scale : 1 - probability * scale,
    );
    if (feature.holds(items)) total += factors.reduce((a, b) => a * b);
  }
  return total;
}

/** Makes a test for each feature and region, sharing a family's quarter of RISK equally among their tails. */
function makeFamily(targets: [Feature, Region][]): CountTest[] {
  const risk = RISK / 4 / (2 * targets.length);
  const rangeCache = new Map<string, [number, number]>();
  return targets.map(([feature, region]) => {
    const cells = region.rows * region.columns;
    const key = `${feature.name.en} ${cells}`;
    const range =
      rangeCache.get(key) ??
      plausibleCounts(cells, chance(feature, 1 - TOLERANCE), chance(feature, 1 + TOLERANCE), risk);
    rangeCache.set(key, range);
    return { feature, region, least: range[0], most: range[1] };
  });
}

function combinations(features: Feature[], regions: Region[]): [Feature, Region][] {
  return features.flatMap((feature) => regions.map((region): [Feature, Region] => [feature, region]));
}

/** Cuts the map into `down` by `across` regions. */
function splitMap(whole: Region, down: number, across: number): Region[] {
  const cuts = (length: number, pieces: number): [number, number][] =>
    Array.from({ length: pieces }, (_, i) => [
      Math.floor((i * length) / pieces),
      Math.floor(((i + 1) * length) / pieces),
    ]);
  return cuts(whole.rows, down).flatMap(([top, bottom]) =>
    cuts(whole.columns, across).map(([left, right]) => {
      const name = partOfMap(top, bottom - 1, left, right - 1);
      return { name, top, left, rows: bottom - top, columns: right - left };
    }),
  );
}

function countCells({ cells, columns }: World, { feature, region }: CountTest): number {
  let count = 0;
  for (let row = region.top; row < region.top + region.rows; row++) {
    const start = row * columns + region.left;
    for (let i = start; i < start + region.columns; i++) if (cells[i] && feature.holds(cells[i] as Items)) count++;
  }
  return count;
}

/**
 * Finds the distance that separates the most pairs of cells with the feature. The time is quadratic in the number of
 * such cells, which is small once the frequency tests have passed.
 */
function commonestDistance({ cells }: World, feature: Feature): { distance: number; pairs: number } {
  const positions: number[] = [];
  const counts = new Int32Array(cells.length);
  const best = { distance: 0, pairs: 0 };
  cells.forEach((items, position) => {
    if (!feature.holds(items)) return;
    for (const earlier of positions) (counts[position - earlier] as number)++;
    positions.push(position);
  });
  counts.forEach((pairs, distance) => {
    if (pairs > best.pairs) Object.assign(best, { distance, pairs });
  });
  return best;
}

function hintFor({ feature, region, least }: CountTest, count: number): Bilingual {
  if (feature === SEVERAL_ITEMS) return count < least ? HINTS.tooFewWithSeveral : HINTS.tooManyWithSeveral;
  const item = ITEM_TABLE.find(({ name }) => name === feature.name);
  if (!item || region.name) return HINTS.spread;
  return frequencyHint(item.name, item.probability);
}

function messageFor({ feature, region }: CountTest, count: number): Bilingual {
  const cells = region.rows * region.columns;
  const expected = chance(feature, 1);
  if (feature === SEVERAL_ITEMS) return wrongCount(feature.name, count, Math.round(expected * cells));
  return wrongFrequency(feature.name, count / cells, expected, region.name);
}
