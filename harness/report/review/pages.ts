import type { OverrideLine } from "../../grading/overrides.ts";
import type { Grading } from "../../grading/result.ts";
import { pairPath, pairsWithPages, studentPath } from "./links.ts";
import { pairPage } from "./pair-page.ts";
import { studentPage } from "./student-page.ts";

/** The files of review/, made one at a time. */
export function* reviewPages(grading: Grading, overrideLine: OverrideLine): Generator<[name: string, page: string]> {
  for (const row of grading.students) yield [studentPath(row), studentPage(grading, row, overrideLine)];
  for (const pair of pairsWithPages(grading)) yield [pairPath(pair), pairPage(grading, pair)];
}
