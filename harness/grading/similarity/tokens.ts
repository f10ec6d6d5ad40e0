import type { Listing, Piece } from "./listing.ts";

/** What is left of a program without its comments, names and layout. */
export interface Tokens {
  texts: string[];
  /** The line of each, counted from 0 through all the files of the listing. */
  lines: number[];
}

const TOKEN = /[\p{L}\p{M}\p{N}_$]+|\S/gu;
const NAME = /^[\p{L}_$]/u;
/** Many of these can be added or left out at will. */
const OPTIONAL = /^[{};]$/;

export function tokensOf({ files }: Listing, most = Infinity): Tokens {
  const tokens: Tokens = { texts: [], lines: [] };
  for (const [line, pieces] of files.flatMap(({ lines }) => lines).entries()) {
    for (const text of pieces.flatMap(tokensOfPiece)) {
      if (tokens.texts.length >= most) return tokens;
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
