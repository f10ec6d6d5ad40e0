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
import type { Copies } from "../result.ts";
import { type Listing, listingOf } from "./listing.ts";
import { findSimilarPairs } from "./pairs.ts";

/** One student's program for one exercise. */
export interface StudentSource {
  key: string;
  /** The key of the student's team, or else the student's own. A team's members have one upload, which is no copy. */
  author: string;
  /** A student with no program has no hash. */
  sourceHash?: string;
  /** A program with a judge error has no listing. */
  listing?: () => Listing;
}

/** Keeps the reports small when a whole class hands in the starter file. */
const MAX_SAME_AS = 10;

export function findCopies(sources: StudentSource[], problem: Problem): Copies {
  // The first member of a team stands for all of them.
  const teams = groupBy(sources, ({ author }) => author) as [StudentSource, ...StudentSource[]][];
  const members = new Map(teams.map((team) => [team[0].key, team.map(({ key }) => key)]));
  const withTeams = (keys: string[]): string[] => [...new Set(keys)].flatMap((key) => members.get(key) ?? []);
  const listings = teams.flatMap(([{ key, listing }]) => (listing ? { key, listing } : []));
  const { pairs, tooShort } = findSimilarPairs(listings, starterListings(problem));
  return {
    sameSource: findSameSources(sources),
    pairs,
    similar: withTeams(pairs.flatMap(({ students }) => students)),
    tooShort: withTeams([...tooShort]),
  };
}

function findSameSources(sources: StudentSource[]): Copies["sameSource"] {
  const found: Copies["sameSource"] = [];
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
