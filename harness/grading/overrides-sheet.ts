// overrides.csv as a table of text. What its cells mean is in overrides-cells.ts.
import { UserError } from "../system/errors.ts";
import { isFile } from "../system/files.ts";
import { folded } from "../text/names.ts";
import { newSheet, readSheet, type Sheet, sheetBytes } from "./gradebook/sheet.ts";

export const OVERRIDES_FILE = "overrides.csv";

/** The first four columns are those of release 1, so a row of those four fits every file. */
export const OVERRIDE_COLUMNS = ["student", "entry", "grade", "note", "exercise", "extension", "adjust"] as const;

export type Column = (typeof OVERRIDE_COLUMNS)[number];
/** An empty cell is undefined. */
export type Cells = Partial<Record<Column, string>>;

/** The teacher's file as it was saved, with its columns in any order and under any of their headings. */
export interface OverridesSheet extends Sheet {
  file: string;
  headerIndex: number;
  /** Our column at each place of the header. A column of the teacher's own, or a repeated one, is undefined. */
  columns: (Column | undefined)[];
}

export interface SheetRow {
  /** The row's number, as a spreadsheet shows it. */
  number: number;
  cells: Cells;
  hasCellWithoutHeading: boolean;
  /** Makes an error that names the file and the row. */
  refuse(reason: string): UserError;
}

/** Makes a row to paste into overrides.csv, or gives undefined if the file lacks a column for one of the cells. */
export type OverrideLine = (cells: Cells) => string | undefined;

const HEADINGS: Record<Column, RegExp> = {
  student: /^(student|key|alun[oa]|estudante)$/,
  entry: /^(entry|entry file|file|arquivo|ficheiro)$/,
  grade: /^(grade|nota)$/,
  note: /^(note|comment|observacao|comentario)$/,
  exercise: /^(exercises?|exercicios?)$/,
  extension: /^(exten[st]ions?|extensao|prorrogacao)$/,
  adjust: /^(adjust(ment)?|ajuste)$/,
};

/** A file that is missing or blank is read as one with only our header. */
export function readOverridesSheet(file: string): OverridesSheet {
  const saved = isFile(file) ? readSheet(file) : undefined;
  const sheet = saved?.rows.some(isFilled) ? saved : newSheet([[...OVERRIDE_COLUMNS]], false);
  const headerIndex = sheet.rows.findIndex((row) => row.some((cell) => columnNamed(cell) === "student"));
  const header = sheet.rows[headerIndex];
  if (!header) throw wrongHeader(file, sheet.rows.find(isFilled)?.join(", "));
  const columns = header.map(columnNamed).map((name, at, all) => (all.indexOf(name) === at ? name : undefined));
  return { ...sheet, file, headerIndex, columns };
}

/** The headings of the teacher's own columns. They are refused while one may be a `needed` column misspelled. */
export function ownColumns({ file, rows, headerIndex, columns }: OverridesSheet, needed: readonly Column[]): string[] {
  const own = (rows[headerIndex] ?? []).filter((heading, index) => heading.trim() && !columns[index]);
  if (own.length > 0 && needed.some((column) => !columns.includes(column))) throw wrongHeader(file, own[0]);
  return own;
}

/** The filled rows. Above the header lie titles, and rows that sorting put there: `isStudent` tells them apart. */
export function filledRows(sheet: OverridesSheet, isStudent: (who: string) => boolean): SheetRow[] {
  const { file, headerIndex, columns } = sheet;
  const rows = sheet.rows.map((row) => row.map(textIn));
  const header = rows[headerIndex] ?? [];
  return rows.flatMap((row, index) => {
    const cells: Cells = Object.fromEntries(columns.flatMap((name, at) => (name && row[at] ? [[name, row[at]]] : [])));
    const isDecision = index < headerIndex ? isStudent(cells.student ?? "") : index > headerIndex && isFilled(row);
    if (!isDecision) return [];
    const number = index + 1;
    const refuse = (reason: string): UserError => new UserError(`${file}, row ${number}: ${reason}`);
    const split = sheet.delimiter === "," && findSplitNumber(row, header);
    if (split) {
      const withPoint = split.replace(",", ".");
      throw refuse(`${split} is ambiguous, since a comma also ends a cell; write ${withPoint} or "${split}"`);
    }
    if (isFilled(row.slice(header.length))) {
      throw refuse("it has more cells than the first row; put quotes around a cell with a comma");
    }
    return { number, cells, hasCellWithoutHeading: row.some((cell, at) => cell && !header[at]), refuse };
  });
}

/**
 * The sheet with these cells in the row with this number, or in a new row. An empty text empties a cell, a column
 * that is lacking is added, and a row that is left with nothing to say is dropped.
 */
export function withCells(sheet: OverridesSheet, number: number | undefined, cells: Cells): OverridesSheet {
  const added = OVERRIDE_COLUMNS.filter((name) => cells[name] && !sheet.columns.includes(name));
  const columns = [...sheet.columns, ...added];
  const index = number === undefined ? sheet.rows.length : number - 1;
  const row = columns.map((name, at) => {
    const text = name && cells[name];
    return text === undefined ? (sheet.rows[index]?.[at] ?? "") : cellOf(text);
  });
  const saysSomething = row.some((cell, at) => cell.trim() && columns[at] !== "student" && columns[at] !== "exercise");
  const rows = sheet.rows.map((each, at) => (at === sheet.headerIndex ? [...each, ...added] : each));
  rows.splice(index, 1, ...(saysSomething ? [row] : []));
  const headerIndex = sheet.headerIndex - Number(!saysSomething && index < sheet.headerIndex);
  // Windows-1252 cannot hold every text, and Excel reads UTF-8 that has a BOM.
  const encoding = sheet.encoding === "windows-1252" ? ({ encoding: "utf8", bom: true } as const) : {};
  return { ...sheet, ...encoding, rows, headerIndex, columns };
}

export function overrideLineFor(sheet: OverridesSheet): OverrideLine {
  return (cells) => {
    if (OVERRIDE_COLUMNS.some((name) => name in cells && !sheet.columns.includes(name))) return undefined;
    const rows = [sheet.columns.map((name) => (name && cells[name]) ?? "")];
    const line = sheetBytes({ ...sheet, rows, encoding: "utf8", bom: false, preamble: "", lineEnd: "\n" });
    return line.toString().slice(0, -1);
  };
}

function wrongHeader(file: string, found: string | undefined): UserError {
  return new UserError(
    `${file}: the first row must name the columns ${OVERRIDE_COLUMNS.join(", ")}; it has "${found}"`,
  );
}

function columnNamed(heading: string): Column | undefined {
  return OVERRIDE_COLUMNS.find((name) => HEADINGS[name].test(folded(heading)));
}

function isFilled(row: string[]): boolean {
  return row.some((cell) => cell.trim());
}

/** An apostrophe keeps a spreadsheet from running a text that starts like a formula. A signed number needs none. */
function cellOf(text: string): string {
  return text.trim().replace(/^(?=[=+\-@])(?![+-][\d.,]+%?$)/, "'");
}

function textIn(cell: string): string {
  return cell
    .trim()
    .replace(/^'(?=[=+\-@])/, "")
    .replaceAll("\r\n", "\n");
}

/** A decimal comma without quotes, as in `bia,,7,5`, leaves half of the number in the cell beside it. */
function findSplitNumber(row: string[], header: string[]): string | undefined {
  const columns = header.map(columnNamed);
  const mayHoldNumber = (index: number): boolean =>
    !!header[index] && columns[index] !== "entry" && columns[index] !== "note";
  const starts = [columns.indexOf("grade"), columns.indexOf("adjust")]
    .flatMap((index) => [index - 1, index])
    .filter((index) => index >= 0 && !(mayHoldNumber(index) && mayHoldNumber(index + 1)));
  return starts.map((index) => `${row[index]},${row[index + 1]}`).find((pair) => /^[+-]?\d+,\d+%?$/.test(pair));
}
