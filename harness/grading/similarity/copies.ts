import { readFileSync } from "node:fs";
import type { SourceSet, SourceTexts } from "../../language/language.ts";
import { isPartOf, languageOf, languagesOf } from "../../language/languages.ts";
import type { Problem } from "../../problem/model.ts";
import { sourcesUsedBy } from "../../program/build.ts";
import { openProgram } from "../../program/open.ts";
import type { Submission } from "../../program/submission.ts";
import { hashOf } from "../../system/cache.ts";
import { groupBy } from "../../system/collections.ts";
import { isFile } from "../../system/files.ts";
import { decodeText } from "../../text/decode.ts";
import { composed } from "../../text/names.ts";
import {
  type Copies,
  chosenProgram,
  type ExerciseCopies,
  type JudgedExercise,
  type JudgedProgram,
  type JudgedStudent,
  NO_TEACHER_DETAILS,
} from "../judged.ts";
import { authorOf } from "../result.ts";
import { type Listing, listingOf } from "./listing.ts";
import { findPairs } from "./pairs.ts";

/** One student's program for one exercise. */
interface StudentSource {
  key: string;
  author: string;
  /** A student with no program has no hash. */
  sourceHash?: string;
}

/** Keeps the reports small when a whole class hands in the starter file. */
const MAX_SAME_AS = 10;
/** About 15 lines. Honest programs with fewer tokens of their own are often the same. */
const SHORT_TOKENS = 80;

export function findCopies(
  students: JudgedStudent[],
  problems: Problem[],
  readListing: (program: JudgedProgram) => Listing,
): Copies {
  // The first member of a team stands for all of them.
  const authors = groupBy(students, authorOf) as [JudgedStudent, ...JudgedStudent[]][];
  const firstKeyOf = (author: number): string => authors[author]?.[0].key as string;
  const keysOf = (some: number[]): string[] => some.flatMap((author) => authors[author] ?? []).map(({ key }) => key);
  const programOf = ({ exercises }: JudgedStudent, index: number) => chosenProgram(exercises[index] as JudgedExercise);

  const { pairs, groups, ownTokens } = findPairs(
    problems.map((problem, index) => ({
      starters: starterListings(problem),
      listings: authors.map(([first]) => {
        const program = programOf(first, index);
        return () => (program ? readListing(program) : NO_TEACHER_DETAILS.listing);
      }),
    })),
  );
  const exercises = ownTokens.map((lengths, index): ExerciseCopies => {
    const sources = students.map((student) => ({
      key: student.key,
      author: authorOf(student),
      sourceHash: programOf(student, index)?.assessment.sourceHash,
    }));
    const strong = pairs.filter((pair) => pair.isStrong && pair.exercises.some((each) => each.index === index));
    const short = authors.flatMap(([first], author) => {
      const hasListing = typeof programOf(first, index)?.score === "number";
      return hasListing && (lengths[author] as number) < SHORT_TOKENS ? author : [];
    });
    return {
      sameSource: findSameSources(sources),
      similar: keysOf([...new Set(strong.flatMap((pair) => pair.authors))]),
      tooShort: keysOf(short),
    };
  });
  return {
    exercises,
    pairs: pairs.map(({ authors: [left, right], ...rest }) => ({
      students: [firstKeyOf(left), firstKeyOf(right)],
      ...rest,
    })),
    groups: groups.map((group) => group.map(firstKeyOf)),
  };
}

function findSameSources(sources: StudentSource[]): ExerciseCopies["sameSource"] {
  const found: ExerciseCopies["sameSource"] = [];
  const sent = sources.filter(({ sourceHash }) => sourceHash);
  for (const alike of groupBy(sent, ({ sourceHash = "" }) => sourceHash)) {
    for (const { key, author } of alike) {
      const others = alike.filter((other) => other.author !== author).map((other) => other.key);
      if (others.length > 0) found.push([key, others.slice(0, MAX_SAME_AS)]);
    }
  }
  return found;
}

/** The code that the teacher handed out. */
function starterListings({ handout, languageSettings }: Problem): Listing[] {
  return handout.flatMap(({ name, path }) =>
    languagesOf(languageSettings)
      .filter((language) => isPartOf(language, name))
      .map(({ id }) => listingOf(new Map([[name, decodeText(readFileSync(path))]]), id)),
  );
}

/** The solutions that come with a problem, right and wrong. */
export function shippedSolutions({ reference, accepted, mistakes }: Problem): Submission[] {
  const paths = [...(reference ? [reference] : []), ...accepted, ...mistakes.map(({ path }) => path)];
  return paths.filter((path) => isFile(path) && languageOf(path)).map((path) => openProgram(path));
}

/** Whether a source has the entry of one of the solutions, and every other file that this solution uses. */
export async function isCopyOfAny(source: SourceSet, solutions: Submission[]): Promise<boolean> {
  const entryOf = ({ entry, texts }: SourceSet): string => withoutSpaces(texts.get(entry) ?? "");
  for (const solution of solutions) {
    if (solution.kind !== "source" || entryOf(solution.source) !== entryOf(source)) continue;
    const sent = new Set(Array.from(source.texts.values(), withoutSpaces));
    const used = (await sourcesUsedBy(solution))?.values() ?? [];
    if ([...used].every((text) => sent.has(withoutSpaces(text)))) return true;
  }
  return false;
}

/** Two sources that differ only in white space and in their files' names have the same hash. */
export function sourceHashOf(texts: SourceTexts): string {
  return hashOf(...Array.from(texts.values(), withoutSpaces).sort());
}

function withoutSpaces(text: string): string {
  return composed(text).replace(/\s+/g, "");
}
