import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import iconv from "iconv-lite";
import { messageOf, UserError } from "../../system/errors.ts";
import { MB, statOf } from "../../system/files.ts";

/** A CSV file with the way in which it was saved. */
export interface Sheet {
  rows: string[][];
  delimiter: string;
  lineEnd: string;
  encoding: "utf8" | "utf16le" | "utf16be" | "windows-1252";
  bom: boolean;
  /** Excel's own first line, such as `sep=;`. */
  preamble: string;
}

const MAX_MB = 50;
/** The first bytes of an .xlsx or .ods file, and of an .xls file. */
const WORKBOOK_MARKS = ["504b0304", "d0cf11e0"];
const UTF16_MARKS: Record<string, Sheet["encoding"]> = { fffe: "utf16le", feff: "utf16be" };

export function readSheet(file: string): Sheet {
  const stats = statOf(file);
  if (!stats?.isFile()) throw new UserError(`no such file: ${file}`);
  if (stats.size > MAX_MB * MB) throw new UserError(`${file} is larger than ${MAX_MB} MB`);
  const bytes = readFileSync(file);
  const start = bytes.toString("hex", 0, 4);
  if (WORKBOOK_MARKS.includes(start)) throw new UserError(`${file} is a workbook; save it as CSV`);
  const utf16 = UTF16_MARKS[start.slice(0, 4)];
  const encoding = utf16 ?? (isUtf8(bytes) ? "utf8" : "windows-1252");
  const whole = iconv.decode(bytes, encoding);
  const [preamble = "", declared] = /^sep=(.)\r?\n/.exec(whole) ?? [];
  const text = whole.slice(preamble.length);
  const delimiter = declared ?? guessDelimiter(text);
  try {
    const options = { delimiter, record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, relax_quotes: true };
    const lineEnd = /\r\n|\n|\r/.exec(text)?.[0] ?? "\n";
    const bom = utf16 !== undefined || start.startsWith("efbbbf");
    return { rows: parse(text, options), delimiter, lineEnd, encoding, bom, preamble };
  } catch (error) {
    throw new UserError(`${file} is not valid CSV: ${messageOf(error)}`);
  }
}

/** The delimiter that the first line has most of, outside quotes. */
function guessDelimiter(text: string): string {
  const header = /[^\r\n]+/.exec(text.slice(0, 100_000).replace(/"[^"]*"/g, ""))?.[0] ?? "";
  return [",", ";", "\t"].reduce((best, next) => (header.split(next).length > header.split(best).length ? next : best));
}

export function sheetBytes({ rows, delimiter, lineEnd, encoding, bom, preamble }: Sheet): Buffer {
  const text = stringify(rows, { delimiter, record_delimiter: lineEnd, quoted_match: /[\r\n]/ });
  return iconv.encode(preamble + text, encoding, { addBOM: bom });
}

/** A sheet of our own. A Portuguese Excel needs the BOM and the semicolons. */
export function newSheet(rows: string[][], excel: boolean): Sheet {
  const dialect = excel ? { delimiter: ";", lineEnd: "\r\n" } : { delimiter: ",", lineEnd: "\n" };
  return { rows, ...dialect, encoding: "utf8", bom: excel, preamble: "" };
}

/** Reads a number with a decimal point or a decimal comma. Any other cell gives undefined. */
export function numberIn(cell: string | undefined): number | undefined {
  const text = cell?.trim() ?? "";
  return /^\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : undefined;
}

export function numberCell(value: number | null | undefined, decimalComma: boolean): string {
  return String(value ?? "").replace(".", decimalComma ? "," : ".");
}
