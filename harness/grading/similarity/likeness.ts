// What the teacher is shown about two programs: how much of them matches, where, and what is unusual in that.
import { twoDecimals } from "../../judge/score.ts";
import { remember, sum } from "../../system/collections.ts";
import { shorten } from "../../text/visible.ts";
import { countTokens, featuresOf, isWording, SHAPE_TOKENS, type Token, tokensOf, withoutComments } from "./features.ts";
import type { Listing } from "./listing.ts";
import type { Rarity } from "./rarity.ts";

export interface Likeness {
  /** From 0 to 1: the share of the two programs that matches, leaving out the code that is common in the class. */
  similarity: number;
  /** The weightiest first. */
  matches: Match[];
  /** The rarest first. */
  unusual: UnusualFeature[];
}

export type Match = [left: Lines, right: Lines];

/** A range of lines that includes both ends. Lines are counted from 0, through all the files of a listing. */
export type Lines = [first: number, last: number];

/** Something that both programs have, and few others. */
export interface UnusualFeature {
  kind: "code" | "name" | "string" | "comment";
  /** As the first program has it. */
  text: string;
  /** How many programs have it, these two included. */
  holders: number;
}

interface LexedProgram {
  listing: Listing;
  tokens: Token[];
  code: Token[];
  shapes: Uint32Array;
}

const MAX_MATCHES = 26;
/** A shape that a program has more often is part of a table, and trying every place of a table takes quadratic time. */
const MAX_PLACES = 8;
const UNUSUAL_WEIGHT = 0.3;
const MAX_UNUSUAL_WORDING = 6;
const MAX_UNUSUAL_CODE = 3;
const MAX_TEXT = 100;

export function describeLikeness(listings: [Listing, Listing], rarity: Rarity): Likeness {
  const [left, right] = listings.map((listing): LexedProgram => {
    const tokens = tokensOf(listing);
    return { listing, tokens, code: withoutComments(tokens), shapes: featuresOf(tokens).shapes };
  }) as [LexedProgram, LexedProgram];
  const unusual = [...unusualWording(left, right, rarity), ...unusualCode(left, right, rarity)];
  return {
    similarity: similarityOf(left.shapes, right.shapes, rarity),
    matches: findMatches(left, right, rarity),
    unusual: unusual.sort((a, b) => a.holders - b.holders),
  };
}

/** Counts tokens and not shapes, since moving a function breaks the shapes that span its ends. */
function similarityOf(left: Uint32Array, right: Uint32Array, { shapes }: Rarity): number {
  const isCommon = (shape: number): boolean => shapes.shared.get(shape)?.weight === 0;
  const inRight = new Set(right);
  const inBoth = new Set(left.filter((shape) => inRight.has(shape) && !isCommon(shape)));
  const count = (passes?: (shape: number) => boolean): number => countTokens(left, passes) + countTokens(right, passes);
  const matched = count((shape) => inBoth.has(shape));
  const unmatched = count() - count((shape) => inBoth.has(shape) || isCommon(shape));
  return twoDecimals(matched / (matched + unmatched));
}

/** Goes through the left program, and takes at each place the longest run of shapes that the right one has too. */
function findMatches(left: LexedProgram, right: LexedProgram, { shapes }: Rarity): Match[] {
  const weights = Array.from(left.shapes, (shape) => shapes.shared.get(shape)?.weight ?? 0);
  const places = new Map<number, number[]>();
  for (const [place, shape] of right.shapes.entries()) remember(places, shape, () => []).push(place);
  function runAt(start: number, place: number): { place: number; length: number } {
    let length = 0;
    while (weights[start + length] && left.shapes[start + length] === right.shapes[place + length]) length++;
    return { place, length };
  }

  const found: { match: Match; weight: number }[] = [];
  for (let start = 0; start < weights.length; start++) {
    const candidates = places.get(left.shapes[start] as number)?.slice(0, MAX_PLACES) ?? [];
    const [longest] = candidates.map((place) => runAt(start, place)).sort((a, b) => b.length - a.length);
    if (!longest?.length) continue;
    const { place, length } = longest;
    const match: Match = [linesOf(left, start, length), linesOf(right, place, length)];
    found.push({ match, weight: sum(weights.slice(start, start + length)) });
    start += length - 1;
  }
  found.sort((a, b) => b.weight - a.weight);
  return found.slice(0, MAX_MATCHES).map(({ match }) => match);
}

function linesOf({ code }: LexedProgram, firstShape: number, shapes: number): Lines {
  const lastToken = firstShape + shapes + SHAPE_TOKENS - 2;
  return [(code[firstShape] as Token).line, (code[lastToken] as Token).line];
}

/** Of equally rare names, strings and comments, the longest are the least likely to be chance. */
function unusualWording(left: LexedProgram, right: LexedProgram, { wording }: Rarity): UnusualFeature[] {
  const inRight = new Set(right.tokens.map(({ hash }) => hash));
  const found = new Map<number, UnusualFeature>();
  for (const { kind, text, hash } of left.tokens.filter(isWording)) {
    const feature = wording.shared.get(hash);
    if (!feature || feature.weight < UNUSUAL_WEIGHT || !inRight.has(hash)) continue;
    found.set(hash, { kind, text: shorten(text, MAX_TEXT), holders: feature.holders.length });
  }
  const rarestFirst = [...found.values()].sort((a, b) => a.holders - b.holders || b.text.length - a.text.length);
  return rarestFirst.slice(0, MAX_UNUSUAL_WORDING);
}

/** The lines of the rarest shapes, no line twice. */
function unusualCode(left: LexedProgram, right: LexedProgram, { shapes }: Rarity): UnusualFeature[] {
  const inRight = new Set(right.shapes);
  const rare = [...left.shapes].flatMap((shape, start) => {
    const feature = shapes.shared.get(shape);
    if (!feature || feature.weight < UNUSUAL_WEIGHT || !inRight.has(shape)) return [];
    return { lines: linesOf(left, start, 1), holders: feature.holders.length };
  });
  const span = ([first, last]: Lines): number => last - first;
  const chosen: typeof rare = [];
  for (const each of rare.sort((a, b) => a.holders - b.holders || span(a.lines) - span(b.lines))) {
    const overlaps = chosen.some(({ lines }) => lines[0] <= each.lines[1] && each.lines[0] <= lines[1]);
    if (!overlaps && chosen.length < MAX_UNUSUAL_CODE) chosen.push(each);
  }
  return chosen.map(({ lines, holders }) => ({ kind: "code", text: codeAt(left.listing, lines), holders }));
}

function codeAt({ files }: Listing, [first, last]: Lines): string {
  const lines = files.flatMap((file) => file.lines).slice(first, last + 1);
  const texts = lines.map((pieces) => pieces.map(([kind, text]) => (kind === "comment" ? "" : text)).join(""));
  return shorten(texts.join(" ").replace(/\s+/g, " ").trim(), MAX_TEXT);
}
