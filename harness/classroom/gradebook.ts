import { UserError } from "../errors.ts";
import { scaled, twoDecimals } from "../judge/score.ts";
import type { Handin } from "./layouts.ts";
import { folded, type Student, slug } from "./roster.ts";
import { numberCell, numberIn, readSheet, type Sheet, sheetBytes } from "./sheet.ts";

export interface Gradebook {
  site: "Moodle" | "Canvas";
  sheet: Sheet;
  column: number;
  lines: Line[];
}

/** One student's row of the sheet. */
export interface Line {
  cells: string[];
  id: string;
  name: string;
  /** As the sheet writes it; empty where it states none. */
  maximum: string;
}

const GRADE = /^(grade|nota|avaliacao|classificacao|calificacion)$/;
const MAXIMUM = /maxim/;
const FULL_NAME = /^(full name|nome completo|nome|nombre completo)$/;
const POINTS_POSSIBLE = /^(points possible|pontos possiveis|puntos posibles)$/;

/** Read before any grading, so that a wrong file or column is known at once. */
export function openGradebook(file: string, askedColumn: string | undefined): Gradebook {
  const sheet = readSheet(file);
  const [header = [], ...body] = sheet.rows;
  const headings = header.map(folded);
  const rows = body.filter((row) => row.some((cell) => cell.trim()));
  const pick = (evident: number[], offered: number[]): number => {
    const bare = (heading: string): string => heading.replace(/ \(\d+\)$/, "");
    const named = (reading: (heading: string) => string): number[] =>
      headings.flatMap((heading, index) => (reading(heading) === folded(askedColumn ?? "") ? index : []));
    const found = askedColumn === undefined ? evident : [named(String), named(bare)].find(({ length }) => length > 0);
    if (found?.length === 1 && offered.includes(found[0] as number)) return found[0] as number;
    const problem =
      askedColumn === undefined ? "name the grade column with --column" : `"${askedColumn}" is not one grade column`;
    throw new UserError(`${file}: ${problem}; it has ${offered.map((index) => `"${header[index]}"`).join(", ")}`);
  };
  const indices = [...header.keys()];

  if (headings[1] === "id") {
    const points = rows.find((row) => POINTS_POSSIBLE.test(folded(row[0] ?? "")) || (!row[1] && row.some(numberIn)));
    const section = headings.findIndex((heading) => /^(section|secao|seccao|turma)$/.test(heading));
    const writable = indices.filter((index) => index > Math.max(section, 1) && !points?.[index]?.startsWith("("));
    const assignments = writable.filter((index) => /\(\d+\)$/.test(headings[index] ?? ""));
    const column = pick(assignments.length > 0 ? assignments : writable, writable);
    const maximum = points?.[column] ?? "";
    const lines = rows.flatMap((cells) =>
      cells[1]?.trim() ? { cells, id: cells[1].trim(), name: cells[0] ?? "", maximum } : [],
    );
    return checked({ site: "Canvas", sheet, column, lines }, file);
  }
  const participant = (cells: string[]): string | undefined => /^\D+(\d+)\s*$/.exec(cells[0] ?? "")?.[1];
  if (rows.length === 0 || !rows.every(participant)) {
    throw new UserError(
      `${file} is neither a Moodle grading worksheet ("Participant 101" in the first column) nor a Canvas gradebook (Student, ID)`,
    );
  }
  const column = pick(
    indices.filter((index) => GRADE.test(headings[index] ?? "")),
    indices.slice(1),
  );
  // Whatever the language, Moodle puts the maximum right after the grade.
  const stated = headings.findIndex((heading) => MAXIMUM.test(heading));
  const maximumAt = stated < 0 && numberIn(rows[0]?.[column + 1]) ? column + 1 : stated;
  const nameAt = Math.max(
    1,
    headings.findIndex((heading) => FULL_NAME.test(heading)),
  );
  const lines = rows.map((cells) => ({
    cells,
    id: participant(cells) ?? "",
    name: cells[nameAt] ?? "",
    maximum: cells[maximumAt] ?? "",
  }));
  return checked({ site: "Moodle", sheet, column, lines }, file);
}

/** Each student's line. A site's own download is matched by id alone; any other by name, login or e-mail. */
export function linesOf({ site, lines, column }: Gradebook, students: Student[]): Map<Student, Line> {
  const index = new Map<string, Set<Line>>();
  const add = (label: string, line: Line): void => void index.set(label, (index.get(label) ?? new Set()).add(line));
  for (const line of lines) {
    add(`#${line.id}`, line);
    const labels = [
      ...spellings(line.name),
      ...line.cells.slice(1, column).map((cell) => squashed(cell.replace(/@.*/, ""))),
    ];
    for (const label of labels.filter(Boolean)) add(label, line);
  }
  const claims = students.flatMap((student) => {
    const labels = student.layout === site ? [`#${student.id}`] : [squashed(student.id ?? ""), squashed(student.name)];
    const found = labels.map((label) => index.get(label)).find((candidates) => candidates?.size === 1);
    return Array.from(found ?? [], (line) => [student, line] as const);
  });
  const claimants = new Map<Line, number>();
  for (const [, line] of claims) claimants.set(line, (claimants.get(line) ?? 0) + 1);
  return new Map(claims.filter(([, line]) => claimants.get(line) === 1));
}

/** Those in the sheet who sent nothing. A line that bears the name of an unmatched submission may be its author's. */
export function absentees(book: Gradebook, students: Student[]): Handin[] {
  const matched = linesOf(book, students);
  const taken = new Set(matched.values());
  const unmatched = new Set(students.filter((student) => !matched.has(student)).map(({ name }) => squashed(name)));
  return book.lines
    .filter((line) => !taken.has(line) && !spellings(line.name).some((name) => unmatched.has(name)))
    .map(({ name, id }) => ({ layout: book.site, name: name.normalize("NFC"), id, late: false, items: [] }));
}

export interface Mark {
  /** Null leaves the cell as it is. */
  score: number | null;
  /** The teacher's own grade, scaled without the rounding that a score has had. */
  exact?: number;
  /** Do not replace a grade that the sheet has already. */
  onlyIfEmpty?: boolean;
}

export function filledGradebook({ sheet, column }: Gradebook, marks: Map<Line, Mark>, maxScore: number): Buffer {
  const changed = new Map<string[], string[]>();
  for (const [{ cells, maximum }, { score, exact, onlyIfEmpty }] of marks) {
    if (score === null || (onlyIfEmpty && cells[column]?.trim())) continue;
    const top = numberIn(maximum) ?? maxScore;
    const grade = exact === undefined ? scaled(score, top) : twoDecimals((exact * top) / maxScore);
    const decimalComma = /[.,]/.test(maximum) ? maximum.includes(",") : sheet.delimiter === ";";
    changed.set(cells, Object.assign([...cells], { [column]: numberCell(grade, decimalComma) }));
  }
  return sheetBytes({ ...sheet, rows: sheet.rows.map((cells) => changed.get(cells) ?? cells) });
}

function checked(book: Gradebook, file: string): Gradebook {
  const odd = book.lines.find(({ maximum }) => maximum.trim() !== "" && numberIn(maximum) === undefined);
  if (odd) throw new UserError(`${file}: the maximum grade is "${odd.maximum}", expected a number`);
  return book;
}

/** "Conceição, João" is also "João Conceição". */
function spellings(name: string): string[] {
  return [squashed(name), squashed(name.split(",").reverse().join(" "))];
}

function squashed(text: string): string {
  return slug(text).replaceAll("-", "");
}
