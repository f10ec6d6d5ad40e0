// Which files of a folder are inputs, and which is the answer of each, in the layouts that courses and contests use.
import { posix } from "node:path";
import { languageOf } from "../language/languages.ts";

/** An input with its answer, by their paths in the folder of cases. */
export interface CaseFiles {
  name: string;
  /** The path without its extension. The case's arguments are in `<stem>.args`, and its data files in `<stem>.files/`. */
  stem: string;
  input: string;
  answer: string | undefined;
  defaultAnswerFile: string;
}

/** Returns the real spelling of a path, if the folder has that file. */
export type FindFile = (path: string) => string | undefined;

/** The first that exists is the answer. A `.out` beside one of the others is only what some program once printed. */
const ANSWER_EXTENSIONS = [".ans", ".res", ".sol", ".out"];
const BUILD_FILE = /(^|\/)(makefile|manifest|configure|requirements[^/]*|[^/]*\.(h|pc|cmake))\.in$/i;
const IN_FOLDER = /(^|\/)in(puts?)?(\/[^/]*)$/i;
const NOT_A_CASE = /\.(h|hpp|o|class|exe|sh|bat|md|pdf|docx?|png|jpe?g|zip)$/i;

/** Each word for an input, with the words that its answer may have in its place. */
const ANSWER_WORDS: Record<string, string[]> = {
  in: ["out", "ans", "sol", "res"],
  inp: ["out"],
  input: ["output", "expected", "expected_output", "answer"],
  inputs: ["outputs", "expected", "answers"],
  i: ["o"],
  entrada: ["saida", "saída"],
  entradas: ["saidas", "saídas"],
};
const MOST_WORDS_SWAPPED = 3;

/**
 * `X.in` and `input0.txt` always mean cases. Beside them, a pair of any other layout must be whole and numbered, so that
 * a scratch input.txt and output.txt do not become one more case.
 */
export function pairCaseFiles(paths: string[], find: FindFile): CaseFiles[] {
  const standard = findStandardPairs(paths, find);
  const taken = new Set(standard.flatMap(({ input, answer }) => [input, answer]));
  const remaining = paths.filter((path) => !taken.has(path));
  const others = findPairsByName(remaining, find);
  if (standard.length === 0) return others;
  const names = new Set(standard.map(({ name }) => name));
  return [
    ...standard,
    ...others.filter(({ name, answer }) => answer && !taken.has(answer) && /\d/.test(name) && !names.has(name)),
  ];
}

/** Paths that differ only in their numbers have the same shape. */
export function shapeOf(path: string): string {
  return path.replace(/\d+/g, "0");
}

/** The cases named `X.in` or `input0.txt`. The answer lies beside the input, or in out/ for an input in in/. */
function findStandardPairs(paths: string[], find: FindFile): CaseFiles[] {
  // Where one case has both a .res and a .out, every .out in that folder is a leftover from a run.
  const foldersWithRes = new Set(
    paths.filter((path) => path.endsWith(".res") && find(path.replace(/res$/, "out"))).map(posix.dirname),
  );
  const isTrusted = (file: string): boolean => !(file.endsWith(".out") && foldersWithRes.has(posix.dirname(file)));
  return paths.flatMap((input) => {
    // Notepad adds a .txt that Windows then hides.
    const dotIn = BUILD_FILE.test(input) ? undefined : /^(.+)\.in(\.txt)?$/is.exec(input)?.[1];
    if (!dotIn && !/(^|\/)input[-_]?\d+\.txt$/i.test(input)) return [];
    const stem = dotIn ?? input.slice(0, -".txt".length);
    const beside = dotIn
      ? ANSWER_EXTENSIONS.flatMap((extension) => [stem + extension, `${stem}${extension}.txt`])
      : [input.replace(/input(?=[^/]*$)/i, "output")];
    const inOutFolder = IN_FOLDER.test(stem) ? beside.map((file) => file.replace(IN_FOLDER, "$1out$2$3")) : beside;
    const answerPath = (dotIn ? [...beside, ...inOutFolder] : [...inOutFolder, ...beside]).find(
      (file) => isTrusted(file) && find(file),
    );
    const answer = answerPath && find(answerPath);
    const usual = inOutFolder.filter(isTrusted).findLast((file) => /\.(out|res)$/.test(file)) ?? inOutFolder[0];
    const name = stem.replace(/(^|\/)in(puts?)?\/(?=[^/]*$)/i, "$1");
    return { name, stem, input, answer, defaultAnswerFile: usual ?? "" };
  });
}

/** A case is two paths that differ only where one says "in" and the other "out", or else Polygon's `01` and `01.a`. */
function findPairsByName(paths: string[], find: FindFile): CaseFiles[] {
  const eligible = paths.filter((path) => !languageOf(path) && !NOT_A_CASE.test(path) && !BUILD_FILE.test(path));
  const pairs = eligible.map((input): CaseFiles => {
    const answerPaths = [...answerPathsFor(input), `${input}.a`];
    const stem = input.replace(/\.(txt|inp)$/i, "");
    const answer = answerPaths.map(find).find(Boolean);
    return { name: nameOf(stem), stem, input, answer, defaultAnswerFile: answerPaths[0] ?? "" };
  });
  // A file with no answer is an input if it is named like those that have one. If none has, its name must say "input".
  const answered = pairs.filter(({ answer }) => answer);
  const shapes = new Set(answered.map(({ input }) => shapeOf(input)));
  const isInput = ({ input }: CaseFiles): boolean =>
    answered.length > 0
      ? shapes.has(shapeOf(input))
      : /(^|\/)(in|inputs?|entradas?)(\/|[-_]?\d|\.txt$)|\.inp$/i.test(input);
  return pairs.filter((pair) => pair.answer ?? isInput(pair));
}

/** Where the answer of an input may be. `in/input1` gives `out/output1` first, and also `in/output1` and the like. */
function answerPathsFor(path: string): string[] {
  const pieces = path.split(/(\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll}))/u);
  const answerWordsAt = (at: number): string[] => {
    const word = pieces[at]?.toLowerCase() ?? "";
    return Object.hasOwn(ANSWER_WORDS, word) ? (ANSWER_WORDS[word] ?? []) : [];
  };
  const positions = [...pieces.keys()].filter((at) => answerWordsAt(at).length > 0).slice(-MOST_WORDS_SWAPPED);
  let variants = [pieces];
  for (const at of positions) {
    variants = variants.flatMap((variant) => [...answerWordsAt(at).map((word) => variant.with(at, word)), variant]);
  }
  return variants.slice(0, -1).map((variant) => variant.join(""));
}

/** `input/A_1` is A_1, and `T1/input` is T1. */
function nameOf(stem: string): string {
  const parts = stem.split("/").filter((part) => !/^(in|inputs?|entradas?)$/i.test(part));
  return parts.join("/") || stem;
}
