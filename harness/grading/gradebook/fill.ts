import { scaled, twoDecimals } from "../../judge/score.ts";
import { noteOn } from "../../message/grading.ts";
import type { Message } from "../../message/message.ts";
import type { JudgedStudent } from "../judged.ts";
import type { Grading, StudentResult } from "../result.ts";
import type { Gradebook, GradebookRow } from "./gradebook.ts";
import { numberCell, numberIn, sheetBytes } from "./sheet.ts";

export interface FilledGradebook {
  /** A copy of the teacher's sheet with the grades in it. */
  filled: Buffer;
  /** The students who have no row there. */
  unmatched: StudentResult[];
  notes: Message[];
}

/** `enrolled` says which row is whose. `missing` is what a student who sent nothing gets. */
export function fillIn(
  { site, sheet, rows, column, commentColumn }: Gradebook,
  enrolled: Pick<JudgedStudent, "key" | "gradebookIndex">[],
  { students, maxScore }: Pick<Grading, "students" | "maxScore">,
  missing: "zero" | "blank",
  commentOn?: (student: StudentResult, oldComment: string) => string,
): FilledGradebook {
  const rowsByKey = new Map(enrolled.map(({ key, gradebookIndex = -1 }) => [key, rows[gradebookIndex]]));
  const newCells = new Map<string[], string[]>();
  const notes: Message[] = rows.some(({ maximum }) => !maximum) ? [{ code: "no-maximum", maxScore }] : [];
  const replaced: string[] = [];
  const rescaled: string[] = [];
  const filledRows: (GradebookRow & { key: string; grade: number })[] = [];
  for (const student of students) {
    const row = rowsByKey.get(student.key);
    if (!row) continue;
    const { cells, maximum } = row;
    const old = cells[column]?.trim() ?? "";
    // A grade that is there already outranks a zero for absence.
    const isZeroed = student.status === "no-submission" && missing === "zero" && !old;
    const grade = isZeroed ? 0 : gradeOutOf(numberIn(maximum) ?? maxScore, student, maxScore);
    const written = [...cells];
    const writeComment = (): void => {
      if (commentOn && commentColumn !== undefined)
        written[commentColumn] = commentOn(student, cells[commentColumn] ?? "");
      newCells.set(cells, written);
    };
    // Whoever sent nothing gets no page in Moodle, so only the comment can take a note to them.
    if (student.status === "no-submission" && student.note) writeComment();
    if (grade === undefined) continue;
    // A word, such as EX for excused, outranks any grade.
    if (/\p{L}/u.test(old)) {
      notes.push({ code: "cell-kept", key: student.key, held: old });
      continue;
    }

    const decimalComma = /[.,]/.test(maximum) ? maximum.includes(",") : sheet.delimiter === ";";
    const cell = numberCell(grade, decimalComma);
    if ((numberIn(old) ?? grade) !== grade) replaced.push(`${student.key} ${old} → ${cell}`);
    if (student.isGiven && grade !== student.grade) {
      rescaled.push(`${student.key} ${numberCell(student.grade, decimalComma)} → ${cell}`);
    }
    written[column] = cell;
    writeComment();
    filledRows.push({ ...row, key: student.key, grade });
  }
  if (rescaled.length > 0) notes.push({ code: "given-rescaled", maxScore, changes: rescaled });
  if (replaced.length > 0) notes.push({ code: "cells-replaced", changes: replaced });
  const drafts = filledRows.filter(({ isDraft }) => isDraft);
  const locked = filledRows.filter(({ isLocked }) => isLocked);
  const zeros = filledRows.filter(({ grade }) => grade === 0 && site === "Moodle");
  notes.push(...noteOn("drafts-graded", drafts), ...noteOn("grades-locked", locked), ...noteOn("zeros-dropped", zeros));
  // Our own summary is all in brackets.
  const commented = enrolled.filter(({ key }) =>
    /^\s*[^\s[]|[^\s\]]\s*$/.test(rowsByKey.get(key)?.cells[commentColumn ?? -1] ?? ""),
  );
  notes.push(...noteOn("comments-flattened", commented));
  const filled = sheetBytes({ ...sheet, rows: sheet.rows.map((cells) => newCells.get(cells) ?? cells) });
  return { filled, unmatched: students.filter(({ key }) => !rowsByKey.get(key)), notes };
}

/** A grade that the teacher gave is scaled from that grade, and not from its score, which has been rounded. */
function gradeOutOf(maximum: number, { score, grade, isGiven }: StudentResult, maxScore: number): number | undefined {
  if (score === null || grade === null) return undefined;
  return isGiven ? twoDecimals((grade * maximum) / maxScore) : scaled(score, maximum);
}
