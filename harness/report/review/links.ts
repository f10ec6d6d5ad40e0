import type { ExerciseResult, Grading, StudentResult } from "../../grading/result.ts";
import type { SimilarPair } from "../../grading/similarity/copies.ts";
import { hashOf } from "../../system/cache.ts";
import { reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../markup.ts";

// The teacher's pages lie in review/, apart from those to hand out. These paths are from inside that folder, and
// index.html has it as its base.

/** A class with more pairs than this was given its code, and the first pages show that. */
const MAX_PAIR_PAGES = 500;

export function studentPath({ key }: StudentResult, work?: ExerciseResult): string {
  return `${key}.html${work ? `#${anchorOf(work)}` : ""}`;
}

export function anchorOf({ exercise }: ExerciseResult): string {
  return encodeURIComponent(exercise.name);
}

export function studentLink(row: StudentResult, work?: ExerciseResult): Markup {
  return markup`<a href="${studentPath(row, work)}">${row.name}</a>`;
}

export function pairsWithPages({ similarPairs: resemblances }: Grading): SimilarPair[] {
  return resemblances.slice(0, MAX_PAIR_PAGES);
}

/** Two keys could be too long for a file name. No key has an underscore. */
export function pairPath({ rows }: SimilarPair): string {
  return `pair_${hashOf(rows[0].key, rows[1].key).slice(0, 16)}.html`;
}

export function alikeText(similarity: number): string {
  return labels().alike(Math.round(100 * similarity));
}

/** How alike a pair is in one exercise, as a link to its page if it has one. */
export function pairLink(
  grading: Grading,
  pair: SimilarPair,
  { works, similarity }: SimilarPair["exercises"][0],
): Markup {
  const name = pair.exercises.length > 1 && `${works[0].exercise.name}: `;
  const text = markup`${name}${alikeText(similarity)}`;
  const hasPage = pairsWithPages(grading).includes(pair);
  return hasPage ? markup`<a href="${pairPath(pair)}#${anchorOf(works[0])}">${text}</a>` : text;
}
