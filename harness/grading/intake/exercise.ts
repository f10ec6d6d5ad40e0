import { EXERCISE_WORD } from "../../problem/naming.ts";
import { stemOf } from "../../system/paths.ts";
import { folded } from "../../text/names.ts";

/** A number in a name, with the word before it: `ex` and `07` in `lab2/ex_07.py`. */
interface Label {
  word: string;
  digits: string;
}

/**
 * Whether a path that does not fit the teacher's glob is named for another exercise, as `ex05.py` is where `ex07.*`
 * was asked for. `ex7_v2.py`, `main.py` and `jogo2.py` are not.
 */
export function isAnotherExercise(path: string, glob: string): boolean {
  return hasAnotherNumber(labelsIn(path), labelsIn(glob)) || hasAnotherLetter(partsOf(path), partsOf(glob));
}

function hasAnotherNumber(given: Label[], asked: Label[]): boolean {
  const isAlike = (a: Label, b: Label): boolean =>
    a.word && b.word ? a.word.startsWith(b.word) || b.word.startsWith(a.word) : a.word === b.word;
  return asked.some((wanted, at) => {
    const comparable = given.filter(({ digits }) => digits.length <= Math.max(2, wanted.digits.length));
    const alike = comparable.filter((label) => isAlike(label, wanted));
    const isLast = at === asked.length - 1;
    const rivals = alike.length === 0 && isLast ? comparable.filter(({ word }) => EXERCISE_WORD.test(word)) : alike;
    return rivals.length > 0 && rivals.every(({ digits }) => Number(digits) !== Number(wanted.digits));
  });
}

/** The names are the same but for a part that counts by letters: `ex7a` and `ex7b`, or `A` and `B`. */
function hasAnotherLetter(given: string[], asked: string[]): boolean {
  const pairs = given.map((part, at) => [part, asked[at] ?? ""]).filter(([a, b]) => a !== b);
  return given.length === asked.length && pairs.length > 0 && pairs.flat().every((part) => /^[a-l]$/.test(part));
}

function labelsIn(path: string): Label[] {
  const labels = folded(path.replace(/\.\w+$/, "")).matchAll(/([a-z]*)[ _.*-]*(\d+)/g);
  return Array.from(labels, ([, word = "", digits = ""]) => ({ word, digits }));
}

function partsOf(path: string): string[] {
  const name = stemOf(path).replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  return folded(name).match(/[a-z]+|[1-9]\d*/g) ?? [];
}
