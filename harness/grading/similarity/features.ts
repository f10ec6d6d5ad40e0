// A feature is a small thing that two programs may both have: a few tokens in a row, a name, a string or a comment.
import { composed } from "../../text/names.ts";
import type { Listing, Piece } from "./listing.ts";

export interface Token {
  kind: "name" | "string" | "comment" | "syntax";
  text: string;
  hash: number;
  /** Counted from 0 through all the files of the listing. */
  line: number;
}

/** The hashes of a program's features. They take so little room that a whole class's stay in memory. */
export interface Features {
  /** Each window of `SHAPE_TOKENS` tokens of the code, whatever its names and strings are. */
  shapes: Uint32Array;
  /**
   * What the author chose freely: each name, string and line of comment, each window of `PHRASE_TOKENS` tokens with a
   * name or a string in it, and each two neighbouring words of a comment.
   */
  wording: Uint32Array;
}

/** A shape is about as long as one or two lines of code. */
export const SHAPE_TOKENS = 12;
const PHRASE_TOKENS = 3;
const MAX_TOKENS = 10_000;
/** Each kind of hash starts from its own value, which keeps the kinds apart. */
const SEEDS = { phrase: 1, shape: 2, text: 3 };

const TOKEN = /[\p{L}\p{M}\p{N}_$]+|\S/gu;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const NAME = /^[\p{L}_$]/u;
/** Many braces and semicolons can be added or left out at will. */
const OPTIONAL = /^[{};]$/;

export function tokensOf({ files }: Listing): Token[] {
  const lines = files.flatMap((file) => file.lines);
  return lines.flatMap((pieces, line) => pieces.flatMap((piece) => tokensOfPiece(piece, line))).slice(0, MAX_TOKENS);
}

function tokensOfPiece([kind, saved]: Piece, line: number): Token[] {
  const text = composed(saved).trim();
  if (kind === "string") return [{ kind, text, hash: hashText(text), line }];
  if (kind === "comment") {
    const words = wordsOf(text);
    return words.length > 0 ? [{ kind, text, hash: hashWords(words), line }] : [];
  }
  const mayBeName = kind === "code" || kind === "function";
  return (text.match(TOKEN) ?? [])
    .filter((token) => !OPTIONAL.test(token))
    .map((token) => ({
      kind: mayBeName && NAME.test(token) ? "name" : "syntax",
      text: token,
      hash: hashText(token),
      line,
    }));
}

export function withoutComments(tokens: Token[]): Token[] {
  return tokens.filter(({ kind }) => kind !== "comment");
}

export function featuresOf(tokens: Token[]): Features {
  const code = withoutComments(tokens);
  const phrases = windowsOf(code, PHRASE_TOKENS).filter((window) => window.some(isWording));
  const wording = [
    ...tokens.filter(isWording).map(({ hash }) => hash),
    ...phrases.map(hashPhrase),
    ...tokens.flatMap(({ kind, text }) => (kind === "comment" ? windowsOf(wordsOf(text), 2).map(hashWords) : [])),
  ];
  return { shapes: Uint32Array.from(windowsOf(code, SHAPE_TOKENS).map(hashShape)), wording: Uint32Array.from(wording) };
}

export function isWording(token: Token): token is Token & { kind: Exclude<Token["kind"], "syntax"> } {
  return token.kind !== "syntax";
}

/** How many tokens of a program lie in the shapes that pass a test. */
export function countTokens(shapes: Uint32Array, passes: (shape: number) => boolean = () => true): number {
  let count = 0;
  let countedUpTo = 0;
  shapes.forEach((shape, start) => {
    if (!passes(shape)) return;
    count += start + SHAPE_TOKENS - Math.max(start, countedUpTo);
    countedUpTo = start + SHAPE_TOKENS;
  });
  return count;
}

function wordsOf(comment: string): string[] {
  return comment.toLowerCase().match(WORD) ?? [];
}

function windowsOf<T>(items: T[], length: number): T[][] {
  return items.slice(length - 1).map((_, start) => items.slice(start, start + length));
}

/**
 * Each name is replaced by the index of its first occurrence in the window. So `a = a + b` has the shape of
 * `x = x + y`, but not of `x = y + y`.
 */
function hashShape(window: Token[]): number {
  return window.reduce((shape, { kind, hash }) => {
    if (kind !== "name") return mix(shape, kind === "string" ? -1 : hash);
    const firstIndex = window.findIndex((token) => token.hash === hash);
    return mix(shape, firstIndex);
  }, SEEDS.shape);
}

function hashPhrase(window: Token[]): number {
  return window.reduce((phrase, { hash }) => mix(phrase, hash), SEEDS.phrase);
}

/** The `#` keeps a comment of one word apart from a name of the same spelling. */
function hashWords(words: string[]): number {
  return hashText(`#${words.join(" ")}`);
}

function hashText(text: string): number {
  let hash = SEEDS.text;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** A step of a 32-bit multiplicative hash. A class has millions of features, too many for a cryptographic one. */
function mix(hash: number, value: number): number {
  const product = Math.imul(Math.imul(hash, 0x85ebca6b) + value, 0x9e3779b1);
  return (product ^ (product >>> 15)) >>> 0;
}
