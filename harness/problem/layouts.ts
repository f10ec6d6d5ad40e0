import { posix } from "node:path";
import { languageOf } from "../language/languages.ts";

/** An input with its answer, by their paths in the folder of cases. */
export interface Pair {
  name: string;
  /** What `.args` and `.files` are added to. */
  stem: string;
  input: string;
  answer: string | undefined;
  defaultAnswerFile: string;
}

export type Find = (path: string) => string | undefined;

/** In order of trust: a `.out` beside one of the others is what some program once printed. */
const ANSWER_EXTENSIONS = [".ans", ".res", ".sol", ".out"];
const BUILD_FILE = /(^|\/)(makefile|manifest|configure|requirements[^/]*|[^/]*\.(h|pc|cmake))\.in$/i;
const IN_FOLDER = /(^|\/)in(puts?)?(\/[^/]*)$/i;
const NOT_A_CASE = /\.(h|hpp|o|class|exe|sh|bat|md|pdf|docx?|png|jpe?g|zip)$/i;

/** Each word for an input, with the words that its answer may have in its place. */
const OPPOSITES: Record<string, string[]> = {
  in: ["out", "ans", "sol", "res"],
  inp: ["out"],
  input: ["output", "expected", "expected_output", "answer"],
  inputs: ["outputs", "expected", "answers"],
  i: ["o"],
  entrada: ["saida", "saída"],
  entradas: ["saidas", "saídas"],
};
const MOST_WORDS_TURNED = 3;

/**
 * `X.in` and `input0.txt` always mean cases. Beside them, a pair of any other layout must be whole and numbered, so that
 * a scratch input.txt and output.txt do not become one more case.
 */
export function pairsAmong(paths: string[], find: Find): Pair[] {
  const plain = plainPairs(paths, find);
  const taken = new Set(plain.flatMap(({ input, answer }) => [input, answer]));
  const others = pairsByRule(
    paths.filter((path) => !taken.has(path)),
    find,
  );
  if (plain.length === 0) return others;
  const names = new Set(plain.map(({ name }) => name));
  return [
    ...plain,
    ...others.filter(({ name, answer }) => answer && !taken.has(answer) && /\d/.test(name) && !names.has(name)),
  ];
}

/** Paths that differ only in their numbers have the same shape. */
export function shapeOf(path: string): string {
  return path.replace(/\d+/g, "0");
}

function plainPairs(paths: string[], find: Find): Pair[] {
  const hasLeftovers = new Set(
    paths.filter((path) => path.endsWith(".res") && find(path.replace(/res$/, "out"))).map(posix.dirname),
  );
  const isTrusted = (file: string): boolean => !(file.endsWith(".out") && hasLeftovers.has(posix.dirname(file)));
  return paths.flatMap((input) => {
    // Notepad adds a .txt that Windows then hides.
    const dotIn = BUILD_FILE.test(input) ? undefined : /^(.+)\.in(\.txt)?$/is.exec(input)?.[1];
    if (!dotIn && !/(^|\/)input[-_]?\d+\.txt$/i.test(input)) return [];
    const stem = dotIn ?? input.slice(0, -".txt".length);
    const beside = dotIn
      ? ANSWER_EXTENSIONS.flatMap((extension) => [stem + extension, `${stem}${extension}.txt`])
      : [input.replace(/input(?=[^/]*$)/i, "output")];
    const apart = IN_FOLDER.test(stem) ? beside.map((file) => file.replace(IN_FOLDER, "$1out$2$3")) : beside;
    const place = (dotIn ? [...beside, ...apart] : [...apart, ...beside]).find((file) => isTrusted(file) && find(file));
    const answer = place && find(place);
    const usual = apart.filter(isTrusted).findLast((file) => /\.(out|res)$/.test(file)) ?? apart[0];
    const name = stem.replace(/(^|\/)in(puts?)?\/(?=[^/]*$)/i, "$1");
    return { name, stem, input, answer, defaultAnswerFile: usual ?? "" };
  });
}

/** A case is two paths that differ only where one says "in" and the other "out", or else Polygon's `01` and `01.a`. */
function pairsByRule(paths: string[], find: Find): Pair[] {
  const possible = paths.filter((path) => !languageOf(path) && !NOT_A_CASE.test(path) && !BUILD_FILE.test(path));
  const pairs = possible.map((input): Pair => {
    const places = [...turned(input), `${input}.a`];
    const stem = input.replace(/\.(txt|inp)$/i, "");
    return {
      name: nameOf(stem),
      stem,
      input,
      answer: places.map(find).find(Boolean),
      defaultAnswerFile: places[0] ?? "",
    };
  });
  // An input with no answer is known by its likeness to those that have one. With none to go by, its name must say so.
  const answered = pairs.filter(({ answer }) => answer);
  const shapes = new Set(answered.map(({ input }) => shapeOf(input)));
  const isInput = ({ input }: Pair): boolean =>
    answered.length > 0
      ? shapes.has(shapeOf(input))
      : /(^|\/)(in|inputs?|entradas?)(\/|[-_]?\d|\.txt$)|\.inp$/i.test(input);
  return pairs.filter((pair) => pair.answer ?? isInput(pair));
}

/** The path with some of its words for "in" turned to their opposites. The first has them all turned. */
function turned(path: string): string[] {
  const pieces = path.split(/(\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll}))/u);
  const oppositesAt = (at: number): string[] => {
    const word = pieces[at]?.toLowerCase() ?? "";
    return Object.hasOwn(OPPOSITES, word) ? (OPPOSITES[word] ?? []) : [];
  };
  const places = [...pieces.keys()].filter((at) => oppositesAt(at).length > 0).slice(-MOST_WORDS_TURNED);
  let variants = [pieces];
  for (const at of places) {
    variants = variants.flatMap((variant) => [...oppositesAt(at).map((word) => variant.with(at, word)), variant]);
  }
  return variants.slice(0, -1).map((variant) => variant.join(""));
}

/** `input/A_1` is A_1, and `T1/input` is T1. */
function nameOf(stem: string): string {
  const parts = stem.split("/").filter((part) => !/^(in|inputs?|entradas?)$/i.test(part));
  return parts.join("/") || stem;
}
