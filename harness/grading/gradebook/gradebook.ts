import { UserError } from "../../system/errors.ts";
import { folded } from "../../text/names.ts";
import { canvas } from "./canvas.ts";
import { moodle } from "./moodle.ts";
import { numberIn, readSheet, type Sheet } from "./sheet.ts";

export interface Gradebook {
  file: string;
  site: "Moodle" | "Canvas";
  sheet: Sheet;
  column: number;
  /** Of the comment that the student sees beside the grade. */
  commentColumn?: number;
  lines: GradebookRow[];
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
  sentAt?: string;
  /** The end of an extension that was granted on the site. */
  extendedTo?: string;
  /** The cells that may hold a login, a number or an e-mail address. No grade is among them. */
  labels: string[];
  /** As the sheet writes it; empty where it states none. */
  maximum: string;
}

/** What is known of a sheet before its grade column is chosen. Columns are given by their indices. */
export interface Reading {
  site: Gradebook["site"];
  /** The columns that could be filled in, and those among them that look like the one. */
  offered: number[];
  evident: number[];
  commentColumn?: number;
  lines(column: number): GradebookRow[];
  /** Why this site would not take points in the column. */
  obstacle(column: number): string | undefined;
}

const NOT_POINTS = /^([a-f][+-]?|(in)?complete|pass|fail|[\d.,]+ ?%)$/;

/** Read before any grading, so that a wrong file, column or scale is known at once. */
export function openGradebook(file: string, askedColumn: string | undefined): Gradebook {
  const sheet = readSheet(file);
  // A row of one cell at the top is a title that somebody added.
  const start = sheet.rows.findIndex((row) => row.filter((cell) => cell.trim()).length > 1);
  const [header = [], ...rows] = sheet.rows.slice(start).filter((row) => row.some((cell) => cell.trim()));
  const headings = header.map(folded);
  const reading = canvas(headings, rows) ?? moodle(headings, rows);
  if (!reading) {
    const marks = 'a column of identifiers such as "Participant 101", or the columns Student and ID';
    throw new UserError(`${file} is neither a Moodle worksheet nor a Canvas gradebook: it needs ${marks}`);
  }
  const { site, offered, evident } = reading;
  const [column, ...others] = askedColumn === undefined ? evident : named(askedColumn, headings, offered);
  if (column === undefined || others.length > 0) {
    const problem =
      askedColumn === undefined ? "name the grade column with --column" : `"${askedColumn}" is not one grade column`;
    throw new UserError(`${file}: ${problem}; it has ${offered.map((index) => `"${header[index]}"`).join(", ")}`);
  }
  const lines = reading.lines(column);
  const obstacle = reading.obstacle(column) ?? obstacleIn(lines, column);
  if (obstacle) {
    const remedy = `set the assignment to be graded in points on ${site}, and download the sheet again`;
    throw new UserError(`${file}: "${header[column]}" ${obstacle}; ${remedy}`);
  }
  return { file, site, sheet, column, commentColumn: reading.commentColumn, lines };
}

function obstacleIn(lines: GradebookRow[], column: number): string | undefined {
  const isStated = lines.some(({ maximum }) => maximum);
  const odd = lines.find(({ maximum }) => isStated && numberIn(maximum) === undefined);
  if (odd) return `has the maximum grade "${odd.maximum}", expected a number`;
  if (lines.some(({ maximum }) => numberIn(maximum) === 0)) return "is worth 0 points";
  const other = lines.map(({ cells }) => cells[column] ?? "").find((cell) => NOT_POINTS.test(folded(cell)));
  return other && `holds grades such as "${other}", which are not points`;
}

/** Canvas ends each heading with the assignment's id, which the teacher may leave out. */
function named(asked: string, headings: string[], offered: number[]): number[] {
  const whole = offered.filter((index) => headings[index] === folded(asked));
  return whole.length > 0
    ? whole
    : offered.filter((index) => headings[index]?.replace(/ \(\d+\)$/, "") === folded(asked));
}
