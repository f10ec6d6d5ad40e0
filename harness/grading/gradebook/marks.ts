import { scaled, twoDecimals } from "../../judge/score.ts";
import type { Message } from "../../message/message.ts";
import type { Grading, StudentResult } from "../result.ts";
import type { Enrolled } from "./enrol.ts";
import type { Gradebook } from "./gradebook.ts";
import { numberCell, numberIn, sheetBytes } from "./sheet.ts";

export interface Filled {
  /** A copy of the teacher's sheet with the grades in it. */
  filled: Buffer;
  /** The students who have no line there. */
  unmatched: StudentResult[];
  notes: Message[];
}

export function fillIn(
  book: Gradebook,
  students: Pick<Enrolled, "key" | "gradebookIndex">[],
  { students: rows, maxScore }: Pick<Grading, "students" | "maxScore">,
  missing: "zero" | "blank",
  comment?: (row: StudentResult, held: string) => string,
): Filled {
  const { sheet, column, commentColumn } = book;
  const lines = new Map(students.map(({ key, gradebookIndex = -1 }) => [key, book.lines[gradebookIndex]]));
  const changed = new Map<string[], string[]>();
  const notes: Message[] = book.lines.some(({ maximum }) => !maximum) ? [{ code: "no-maximum", maxScore }] : [];
  const [replaced, rescaled]: [string[], string[]] = [[], []];
  for (const row of rows) {
    const { cells, maximum = "" } = lines.get(row.key) ?? {};
    const held = cells?.[column]?.trim() ?? "";
    // A grade that is there already outranks a zero for absence. A word, such as EX for excused, outranks any grade.
    const isZeroed = row.status === "no-submission" && missing === "zero" && !held;
    const grade = isZeroed ? 0 : gradeOutOf(numberIn(maximum) ?? maxScore, row, maxScore);
    if (!cells || grade === undefined) continue;
    if (/\p{L}/u.test(held)) {
      notes.push({ code: "cell-kept", key: row.key, held });
      continue;
    }
    const decimalComma = /[.,]/.test(maximum) ? maximum.includes(",") : sheet.delimiter === ";";
    const cell = numberCell(grade, decimalComma);
    if ((numberIn(held) ?? grade) !== grade) replaced.push(`${row.key} ${held} → ${cell}`);
    if (row.isGiven && grade !== row.grade)
      rescaled.push(`${row.key} ${numberCell(row.grade, decimalComma)} → ${cell}`);
    const written = Object.assign([...cells], { [column]: cell });
    if (comment && commentColumn !== undefined) written[commentColumn] = comment(row, cells[commentColumn] ?? "");
    changed.set(cells, written);
  }
  if (rescaled.length > 0) notes.push({ code: "given-rescaled", maxScore, changes: rescaled });
  if (replaced.length > 0) notes.push({ code: "cells-replaced", changes: replaced });
  const filled = sheetBytes({ ...sheet, rows: sheet.rows.map((cells) => changed.get(cells) ?? cells) });
  return { filled, unmatched: rows.filter(({ key }) => !lines.get(key)), notes };
}

/** The teacher's own grade is scaled as it was given, since its score has been rounded. */
function gradeOutOf(top: number, { score, grade, isGiven }: StudentResult, maxScore: number): number | undefined {
  if (score === null || grade === null) return undefined;
  return isGiven ? twoDecimals((grade * top) / maxScore) : scaled(score, top);
}
