// Which exercise a student means by the name of a file or a folder. `fitOf` is the one measure of that.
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
  const words = asked.filter(isWord);
  for (const parts of namesAlong(path)) {
    // A student may spell a word out or cut it short: laboratorio3 is read as lab3.
    const isAlike = (part: string, word: string): boolean => word.startsWith(part) || part.startsWith(word);
    const given = parts.map((part) => (isWord(part) && words.find((word) => isAlike(part, word))) || part);
    // Where a name has none of the words of lab04, as ex3 has not, only the 4 is left to compare.
    const sharesWord = given.some((part) => words.includes(part));
    const exercise = sharesWord ? asked : asked.slice(asked.findLastIndex(isCounter));
    const ownFit = fitOf(given, exercise);
    if (siblingsOf(exercise, given).some((sibling) => fitOf(given, sibling) > ownFit)) return true;
    if (ownFit > 0) return false;
  }
  return false;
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

/** How closely the parts of a name fit those of an exercise's. 0 is not at all, and more is closer. */
function fitOf(given: string[], exercise: string[]): number {
  if (spell(given) === spell(exercise)) return EXACT;
  // Of lab2-ex1, the 1 alone tells the exercise.
  const core = exercise.slice(exercise.slice(0, -1).findLastIndex((part) => EXERCISE_WORD.test(part)) + 1);
  const found = [exercise, core].find((parts) => given.some((_, at) => occursAt(given, parts, at)));
  return found ? 2 * core.length + Number(found === exercise) : 0;
}

function occursAt(given: string[], wanted: string[], at: number): boolean {
  if (!wanted.every((part, index) => given[at + index] === part)) return false;
  // A bare number or letter counts at the start of a name or after a word such as "exercise", but not in jogo2.
  const isBare = !isWord(wanted[0] ?? "");
  // ex2_1 may be a version of exercise 2, or exercise 1 of lab 2. A longer number is a student's.
  const goesOn = isNumber(wanted.at(-1) ?? "") && /^\d\d?$/.test(given[at + wanted.length] ?? "");
  return !goesOn && (!isBare || EXERCISE_WORD.test(given[at - 1] ?? ""));
}

/** The exercises that differ from this one by one number or letter, taken from `given`: `ex5` for `ex7` and `q5`. */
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
function spell(parts: string[]): string {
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
