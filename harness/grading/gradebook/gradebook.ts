import { UserError } from "../../system/errors.ts";
import { folded } from "../../text/names.ts";
import type { SiteTimes } from "../lateness.ts";
import { recogniseCanvas, recogniseMoodle } from "./formats.ts";
import { numberIn, readSheet, type Sheet } from "./sheet.ts";

export interface Gradebook {
  file: string;
  site: "Moodle" | "Canvas";
  sheet: Sheet;
  /** The index of the column that gets the grades. */
  column: number;
  /** The index of the column for the comment that a student sees beside the grade. */
  commentColumn?: number;
  /** The students' rows only. */
  rows: GradebookRow[];
}

/** One student's row of the sheet. */
export interface GradebookRow {
  cells: string[];
  id: string;
  name: string;
  /** Moodle's "Participant 11", which stands for the name under anonymous marking. */
  identifier?: string;
  group?: string;
  /** The sheet itself says that the student sent something. */
  hasSubmitted?: boolean;
  /** The student has uploaded files, but has not submitted them. */
  isDraft?: boolean;
  /** The site will not take a grade for this row. */
  isLocked?: boolean;
  times?: SiteTimes;
  /** The cells that may hold a login, a number or an e-mail address. No grade is among them. */
  otherIds: string[];
  /** The maximum grade as the sheet writes it, or empty where the sheet states none. */
  maximum: string;
}

const NOT_POINTS = /^([a-f][+-]?|(in)?complete|pass|fail|[\d.,]+ ?%)$/;

/** A gradebook is opened before any judging, so that a wrong file, column or scale is known at once. */
export function openGradebook(file: string, askedColumn: string | undefined): Gradebook {
  const sheet = readSheet(file);
  // A row of one cell at the top is a title that somebody added.
  const start = sheet.rows.findIndex((cells) => cells.filter((cell) => cell.trim()).length > 1);
  const [header = [], ...body] = sheet.rows.slice(start).filter((cells) => cells.some((cell) => cell.trim()));
  const headings = header.map(folded);
  const format = recogniseCanvas(headings, body) ?? recogniseMoodle(headings, body);
  if (!format) {
    const needed = 'a column of identifiers such as "Participant 101", or the columns Student and ID';
    throw new UserError(`${file} is neither a Moodle worksheet nor a Canvas gradebook: it needs ${needed}`);
  }

  const { site, fillableColumns, likelyColumns, commentColumn } = format;
  const [column, rival] =
    askedColumn === undefined ? likelyColumns : findColumns(askedColumn, headings, fillableColumns);
  if (column === undefined || rival !== undefined) {
    const advice =
      askedColumn === undefined ? "name the grade column with --column" : `"${askedColumn}" is not one grade column`;
    throw new UserError(
      `${file}: ${advice}; it has ${fillableColumns.map((index) => `"${header[index]}"`).join(", ")}`,
    );
  }

  const rows = format.readRows(column);
  const obstacle = format.findObstacle(column) ?? findObstacleInRows(rows, column);
  if (obstacle) {
    const remedy = `set the assignment to be graded in points on ${site}, and download the sheet again`;
    throw new UserError(`${file}: "${header[column]}" ${obstacle}; ${remedy}`);
  }
  return { file, site, sheet, column, commentColumn, rows };
}

/** Says what in the rows shows that the column is not graded in points. */
function findObstacleInRows(rows: GradebookRow[], column: number): string | undefined {
  const statesMaximum = rows.some(({ maximum }) => maximum);
  const odd = rows.find(({ maximum }) => statesMaximum && numberIn(maximum) === undefined);
  if (odd) return `has the maximum grade "${odd.maximum}", expected a number`;
  if (rows.some(({ maximum }) => numberIn(maximum) === 0)) return "is worth 0 points";
  const other = rows.map(({ cells }) => cells[column] ?? "").find((cell) => NOT_POINTS.test(folded(cell)));
  return other && `holds grades such as "${other}", which are not points`;
}

/** The columns with this heading. Canvas ends each heading with the assignment's id, which the teacher may leave out. */
function findColumns(asked: string, headings: string[], columns: number[]): number[] {
  const exact = columns.filter((index) => headings[index] === folded(asked));
  if (exact.length > 0) return exact;
  return columns.filter((index) => headings[index]?.replace(/ \(\d+\)$/, "") === folded(asked));
}
