import { createContext, runInContext } from "node:vm";
import Prism, { type Grammar, type TokenStream } from "prismjs";
import loadGrammars from "prismjs/components/index.js";
import type { SourceTexts } from "../../language/language.ts";

/** A program's files, lexed once for both colouring and comparing. */
export interface Listing {
  files: { path: string; lines: Piece[][] }[];
  /** The program is longer than a listing may be, and its end is left out. */
  cut: boolean;
}

export type Piece = [kind: Kind, text: string];

/** `word` is any text of a language whose keywords we do not know, and so cannot tell from names. */
export type Kind = "comment" | "string" | "keyword" | "number" | "function" | "code" | "word";

const MAX_CHARACTERS = 100_000;
const MAX_LINES = 3000;
const MAX_LEXING_MS = 2000;

/** Our kind for each of Prism's token types. A Python docstring is a string to Prism, and a comment to a reader. */
const KINDS: Record<string, Kind> = {
  comment: "comment",
  "triple-quoted-string": "comment",
  string: "string",
  char: "string",
  regex: "string",
  keyword: "keyword",
  boolean: "keyword",
  number: "number",
  function: "function",
  interpolation: "code",
};

const TIMEOUT_CONTEXT = createContext();

loadGrammars.silent = true;

/** A language's id is the name of its grammar. So a teacher's own "pascal" or "ruby" is coloured too. */
export function listingOf(texts: SourceTexts, languageId: string): Listing {
  if (!(languageId in Prism.languages)) loadGrammars(languageId);
  const grammar = Prism.languages[languageId];
  const { kept, cut } = cutToLimits(texts);
  const lexed =
    typeof grammar === "object" ? runWithTimeout(() => kept.map(([, text]) => piecesOf(text, grammar))) : undefined;
  const files = kept.map(([path, text], index) => ({ path, lines: linesOf(lexed?.[index] ?? [["word", text]]) }));
  return { files, cut };
}

function cutToLimits(texts: SourceTexts): { kept: [path: string, text: string][]; cut: boolean } {
  const kept: [string, string][] = [];
  let characters = MAX_CHARACTERS;
  let lines = MAX_LINES;
  for (const [path, saved] of texts) {
    const whole = saved.replace(/\r\n?/g, "\n").trimEnd();
    const shown = whole.slice(0, characters).split("\n", lines);
    const text = shown.join("\n");
    kept.push([path, text]);
    if (text.length < whole.length) return { kept, cut: true };
    characters -= text.length;
    lines -= shown.length;
  }
  return { kept, cut: false };
}

/**
 * Gives undefined if the time runs out. Some of Prism's patterns take minutes on a source that is written to slow them,
 * and only `vm` can stop a regular expression.
 */
function runWithTimeout<T>(work: () => T): T | undefined {
  try {
    return runInContext("work()", Object.assign(TIMEOUT_CONTEXT, { work }), { timeout: MAX_LEXING_MS });
  } catch {
    return undefined;
  }
}

function piecesOf(text: string, grammar: Grammar): Piece[] {
  const pieces: Piece[] = [];
  const add = (stream: TokenStream, kind: Kind): void => {
    const last = pieces.at(-1);
    if (Array.isArray(stream)) for (const inner of stream) add(inner, kind);
    else if (typeof stream !== "string") add(stream.content, kind === "comment" ? kind : (kindOf(stream) ?? kind));
    else if (last?.[0] === kind) last[1] += stream;
    else pieces.push([kind, stream]);
  };
  add(Prism.tokenize(text, grammar), "code");
  return pieces;
}

function kindOf({ type, alias = [] }: Prism.Token): Kind | undefined {
  return [type, alias]
    .flat()
    .map((name) => KINDS[name])
    .find(Boolean);
}

function linesOf(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const [kind, text] of pieces) {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push([kind, part]);
    }
  }
  return lines;
}
