import { createContext, runInContext } from "node:vm";
import Prism, { type Grammar, type TokenStream } from "prismjs";
import loadGrammars from "prismjs/components/index.js";
import type { SourceTexts } from "../../language/language.ts";

/** A program's files, lexed once for both colouring and comparing. */
export interface Listing {
  files: { path: string; lines: Piece[][] }[];
  /** The program goes on beyond what is here. */
  cut: boolean;
}

export type Piece = [kind: Kind, text: string];

/** `word` is any text of a language whose keywords we do not know, and so cannot tell from names. */
export type Kind = "comment" | "string" | "keyword" | "number" | "function" | "code" | "word";

const MAX = { characters: 100_000, lines: 3000, milliseconds: 2000 };

/** By Prism's names. A Python docstring is a string to Prism, and a comment to a reader. */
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

const STOPPABLE = createContext();

loadGrammars.silent = true;

/** A language's id is the name of its grammar. So a teacher's own "pascal" or "ruby" is coloured too. */
export function listingOf(texts: SourceTexts, languageId: string): Listing {
  if (!(languageId in Prism.languages)) loadGrammars(languageId);
  const grammar = Prism.languages[languageId];
  const { kept, cut } = withinLimits(texts);
  const lexed = typeof grammar === "object" ? inTime(() => kept.map(([, text]) => piecesOf(text, grammar))) : undefined;
  const files = kept.map(([path, text], index) => ({ path, lines: linesOf(lexed?.[index] ?? [["word", text]]) }));
  return { files, cut };
}

function withinLimits(texts: SourceTexts): { kept: [path: string, text: string][]; cut: boolean } {
  const kept: [string, string][] = [];
  let { characters, lines } = MAX;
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

/** Some of Prism's patterns take minutes on a source written to that end, and only `vm` can stop a pattern. */
function inTime<T>(work: () => T): T | undefined {
  try {
    return runInContext("work()", Object.assign(STOPPABLE, { work }), { timeout: MAX.milliseconds });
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
