// Writing to a terminal: colours, tables and the progress line.
import { styleText } from "node:util";
import type { Verdict } from "../../judge/result.ts";

type Style = Parameters<typeof styleText>[0];

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const COLOURED = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && TERM !== "dumb");

export function paint(style: Style, text: string): string {
  return COLOURED ? styleText(style, text, { validateStream: false }) : text;
}

export function paintVerdict(verdict: Verdict, text: string = verdict): string {
  if (verdict === "JE") return paint(["bold", "magenta"], text);
  return paint(["bold", verdict === "AC" ? "green" : "red"], text);
}

export function paintTick(passed: boolean): string {
  return passed ? paint("green", "✓") : paint("red", "✗");
}

/** Lines up the cells of each column. Colours take no room. */
export function table(rows: string[][], indent = ""): string {
  const width = (cell: string): number => cell.replace(/\p{Cc}\[\d+m/gu, "").length;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width(cell));
  }
  const pad = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - width(cell));
  return rows.map((row) => indent + row.map(pad).join("  ").trimEnd()).join("\n");
}

export function indented(text: string, indent: string): string {
  return text.replace(/^(?=.)/gm, indent);
}

const REDRAW_MS = 80;
let lastProgress = { words: "", at: 0 };

/**
 * Shows one line on stderr, at a terminal only. Each call replaces the line, and an empty text clears it.
 * New words show at once, since a long wait may follow them. A change of numbers alone shows at most every REDRAW_MS.
 */
export function progress(text: string): void {
  if (!process.stderr.isTTY) return;
  const next = { words: text.replace(/\d+/g, ""), at: performance.now() };
  if (next.words === lastProgress.words && next.at - lastProgress.at < REDRAW_MS) return;
  lastProgress = next;
  process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function print(text: string): void {
  progress("");
  process.stdout.write(`${text}\n`);
}

export function printJson(fields: object): void {
  print(JSON.stringify({ version: 1, ...fields }, null, 2));
}
