// The paths of the teacher's pages, and links to them. The pages lie in review/, apart from the pages to hand out.
// Every path here starts from inside review/, which index.html names as its base.
import type { Grading, SimilarPair, StudentResult } from "../../grading/result.ts";
import type { Exercise } from "../../problem/assignment.ts";
import { hashOf } from "../../system/cache.ts";
import { copyLabels } from "../labels/copies.ts";
import { reviewLabels as labels } from "../labels/teacher.ts";
import { type Markup, markup } from "../parts/markup.ts";

/** More strong pairs than this mean that the class was given its code, which the first pages are enough to show. */
const MAX_PAIR_PAGES = 500;

export function exerciseAnchor({ name }: Exercise): string {
  return encodeURIComponent(name);
}

/** `index` is the finding's place among its program's. */
export function findingAnchor(exercise: Exercise, index: number): string {
  return `${exerciseAnchor(exercise)}/${index + 1}`;
}

export function studentPath({ key }: StudentResult, exercise?: Exercise, findingIndex?: number): string {
  if (!exercise) return `${key}.html`;
  return `${key}.html#${findingIndex === undefined ? exerciseAnchor(exercise) : findingAnchor(exercise, findingIndex)}`;
}

export function studentLink(student: StudentResult, exercise?: Exercise): Markup {
  return markup`<a href="${studentPath(student, exercise)}">${student.name}</a>`;
}

export function classSectionLink(id: string, text: string): Markup {
  return markup`<a href="../index.html#${id}">${text}</a>`;
}

export function classLink(): Markup {
  return markup`<a href="../index.html">← ${labels().wholeClass}</a>`;
}

export function pairsWithPages({ similarPairs }: Grading): SimilarPair[] {
  return similarPairs.filter(({ isStrong }, index) => !isStrong || index < MAX_PAIR_PAGES);
}

/** The name has a hash, since two keys could be too long for a file name, and an underscore, which no key has. */
export function pairPath({ students: [first, second] }: SimilarPair): string {
  return `pair_${hashOf(first.key, second.key).slice(0, 16)}.html`;
}

export function similarityText(similarity: number): string {
  return copyLabels().alike(Math.round(100 * similarity));
}

/** How alike a pair is in one exercise, as a link to the pair's page if it has one. */
export function pairLink(
  grading: Grading,
  pair: SimilarPair,
  { results: [{ exercise }], similarity }: SimilarPair["exercises"][number],
): Markup {
  const text = markup`${exercise.label && `${exercise.label}: `}${similarityText(similarity)}`;
  const hasPage = pairsWithPages(grading).includes(pair);
  return hasPage ? markup`<a href="${pairPath(pair)}#${exerciseAnchor(exercise)}">${text}</a>` : text;
}
