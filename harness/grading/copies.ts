import type { SourceSet, SourceTexts } from "../language/language.ts";
import { languageOf } from "../language/languages.ts";
import type { Problem } from "../problem/model.ts";
import { sourcesUsedBy } from "../program/build.ts";
import { openProgram } from "../program/submission.ts";
import { hashOf } from "../system/cache.ts";
import { groupBy } from "../system/collections.ts";
import { isFile } from "../system/files.ts";
import { composed } from "../text/names.ts";
import { addFlag, type StudentResult } from "./result.ts";

/** Keeps the reports small when a whole class hands in the starter file. */
const MAX_SAME_AS = 10;

/** The members of a team have one upload, which is no copy. */
export function flagCopies(rows: StudentResult[]): void {
  const authorOf = ({ key, team }: StudentResult): string => team?.key ?? key;
  const sent = rows.flatMap((row) => row.exercises.flatMap((work) => (work.sourceHash ? { row, work } : [])));
  for (const alike of groupBy(sent, ({ work }) => `${work.sourceHash} ${work.exercise.name}`)) {
    for (const { row, work } of alike) {
      const others = alike.filter((other) => authorOf(other.row) !== authorOf(row));
      work.sameAs = others.slice(0, MAX_SAME_AS).map((other) => other.row.key);
      if (others.length > 0) addFlag("same-source", row, work);
    }
  }
}

/** Tells whether a source starts as one of the problem's own solutions does, and has all of that one's files. */
export function shippedTest({ reference, accepted, mistakes }: Problem): (source: SourceSet) => Promise<boolean> {
  const paths = [...(reference ? [reference] : []), ...accepted, ...mistakes.map(({ path }) => path)];
  const programs = paths.filter((path) => isFile(path) && languageOf(path)).map((path) => openProgram(path));
  const entryOf = ({ entry, texts }: SourceSet): string => loose(texts.get(entry) ?? "");
  return async (source) => {
    for (const program of programs) {
      if (program.kind !== "source" || entryOf(program.source) !== entryOf(source)) continue;
      const sent = new Set(Array.from(source.texts.values(), loose));
      const used = (await sourcesUsedBy(program))?.values() ?? [];
      if ([...used].every((text) => sent.has(loose(text)))) return true;
    }
    return false;
  };
}

/** The same for two sources that differ only in white space and in their files' names. */
export function looseHash(texts: SourceTexts): string {
  return hashOf(...Array.from(texts.values(), loose).sort());
}

function loose(text: string): string {
  return composed(text).replace(/\s+/g, "");
}
