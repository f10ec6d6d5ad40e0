// Which exercise a student means by the name of a file or a folder.
//
// A name is first cut into parts, its words and numbers: `Lab2_Ex01` becomes lab, 2, ex, 1. A name fits an exercise if
// the exercise's parts occur in it, in a row. `fitOf` measures how well, and everything here compares by that measure.
import { folded } from "../text/names.ts";

/** Words that number an exercise whatever the teacher calls it. The empty word is for a number that stands alone. */
const EXERCISE_WORD = /^(|ex|exe|exc|exer\w*|ejer\w*|q|quest\w*|prob|problema?|task|tarefa|atividade)$/;

/** What a browser adds to a second download of one name, as in `ex01 (1)`. */
const COPY_SUFFIX = / ?\(\d+\)$/;

const EXACT = Number.POSITIVE_INFINITY;

/** The exercises that a name, without its extension, fits best. If there are several, the name tells nothing. */
export function closest<T extends { name: string }>(name: string, exercises: T[]): T[] {
  const fits = exercises.map((exercise) => fitOfName(name, exercise.name));
  const best = Math.max(...fits);
  return exercises.filter((_, at) => best > 0 && fits[at] === best);
}

/** Whether a name is the exercise's own, but for letter case, accents, separators and leading zeros. */
export function isExactName(name: string, exercise: string): boolean {
  return fitOfName(name, exercise) === EXACT;
}

/**
 * Whether a path is named for another exercise than the teacher's glob, as `ex05.py` is where `ex07.*` was asked for.
 * `ex7_v2.py`, `main.py` and `jogo2.py` are not. The file's own name decides, or else the nearest folder's that tells.
 */
export function isAnotherExercise(path: string, glob: string): boolean {
  const asked = namesAlong(glob).find((parts) => parts.some(isCounter));
  if (!asked) return false;
  const askedWords = asked.filter(isWord);
  for (const parts of namesAlong(path)) {
    const given = parts.map((part) => spellAsOneOf(askedWords, part));
    // Where a name has none of the words of lab04, as ex3 has not, only the 4 is left to compare.
    const sharesWord = given.some((part) => askedWords.includes(part));
    const exercise = sharesWord ? asked : asked.slice(asked.findLastIndex(isCounter));
    const ownFit = fitOf(given, exercise);
    if (siblingsOf(exercise, given).some((sibling) => fitOf(given, sibling) > ownFit)) return true;
    if (ownFit > 0) return false;
  }
  return false;
}

/** A student may spell a word out or cut it short. Where the teacher wrote `lab`, `laboratorio` is read as that. */
function spellAsOneOf(words: string[], part: string): string {
  if (!isWord(part)) return part;
  return words.find((word) => word.startsWith(part) || part.startsWith(word)) ?? part;
}

/** Whether a name is like `ex01` or `questao-3`. */
export function isNumberedExercise(name: string): boolean {
  const [word = "", number = ""] = partsOf(name).slice(-2);
  return EXERCISE_WORD.test(word) && isNumber(number);
}

function fitOfName(name: string, exercise: string): number {
  const parts = partsOf(exercise);
  if (parts.length === 0) return name === exercise ? EXACT : 0;
  return fitOf(partsOf(name.replace(COPY_SUFFIX, "")), parts);
}

/**
 * How closely the parts of a name fit those of an exercise's. 0 is not at all, and more is closer. A longer ending that
 * matches counts most, so `ex1b.c` is for `ex1b` and not `ex1`. At a tie, a match of the exercise's whole name wins.
 */
function fitOf(given: string[], exercise: string[]): number {
  if (joinParts(given) === joinParts(exercise)) return EXACT;
  const ending = endingOf(exercise);
  if (occursIn(given, exercise)) return 2 * ending.length + 1;
  return occursIn(given, ending) ? 2 * ending.length : 0;
}

/** The parts after the last word such as "exercise", which alone tell an exercise: the 1 of `lab2-ex1`. */
function endingOf(exercise: string[]): string[] {
  const lastExerciseWord = exercise.slice(0, -1).findLastIndex((part) => EXERCISE_WORD.test(part));
  return exercise.slice(lastExerciseWord + 1);
}

function occursIn(given: string[], wanted: string[]): boolean {
  return given.some((_, start) => {
    if (!wanted.every((part, index) => given[start + index] === part)) return false;
    const before = given[start - 1] ?? "";
    const after = given[start + wanted.length] ?? "";
    // A bare number or letter counts at the start of a name or after a word such as "exercise", but not in jogo2.
    const startsWell = isWord(wanted[0] ?? "") || EXERCISE_WORD.test(before);
    // ex2_1 may be a version of exercise 2, or exercise 1 of lab 2. A longer number after it is a student's.
    const isAmbiguous = isNumber(wanted.at(-1) ?? "") && /^\d\d?$/.test(after);
    return startsWell && !isAmbiguous;
  });
}

/**
 * The other exercises that a name could mean: this one with a number or a letter replaced by one of the name's. For the
 * exercise `ex7` and the name `q5`, that is `ex5`.
 */
function siblingsOf(exercise: string[], given: string[]): string[][] {
  return exercise.flatMap((own, at) => {
    // A number much longer than the exercise's is a student's.
    const canReplace = (part: string): boolean =>
      part !== own && isNumber(part) === isNumber(own) && part.length <= Math.max(2, own.length);
    const replacements = isCounter(own) ? given.filter(isCounter).filter(canReplace) : [];
    return replacements.map((part) => exercise.with(at, part));
  });
}

/** The parts of a file's name, and then of each folder's around it. */
function namesAlong(path: string): string[][] {
  const names = path.replace(/\.\w+$/, "").split("/");
  return names.reverse().map((name) => partsOf(name.replace(COPY_SUFFIX, "")));
}

/** A name's words and numbers: `Ex01Ana` has ex, 1 and ana. */
function partsOf(name: string): string[] {
  const parts = folded(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).match(/\p{L}+|\d+/gu) ?? [];
  return parts.map((part) => part.replace(/^0+(?=\d)/, ""));
}

/** Words run together, and numbers stay apart, since 1-1 is not 11. */
function joinParts(parts: string[]): string {
  return parts.map((part) => (isNumber(part) ? ` ${part} ` : part)).join("");
}

function isNumber(part: string): boolean {
  return /^\d/.test(part);
}

function isWord(part: string): boolean {
  return part.length > 1 && !isNumber(part);
}

/** A part that counts exercises: the 7 and the b of `ex7b`. */
function isCounter(part: string): boolean {
  return /^(\d+|[a-l])$/.test(part);
}
