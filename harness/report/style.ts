import { styleText } from "node:util";
import type { Verdict } from "../judge/result.ts";

type Style = Parameters<typeof styleText>[0];

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
const COLOURED = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && TERM !== "dumb");

export function paint(style: Style, text: string): string {
  return COLOURED ? styleText(style, text, { validateStream: false }) : text;
}

export function paintVerdict(verdict: Verdict, text: string = verdict): string {
  return paint(["bold", verdict === "AC" ? "green" : verdict === "JE" ? "magenta" : "red"], text);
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
let shown = { step: "", at: 0 };

/**
 * One line on stderr that each call replaces, at a terminal only. An empty text clears it.
 * New words show at once, since a long wait may follow them. New figures alone are drawn at intervals.
 */
export function progress(text: string): void {
  if (!process.stderr.isTTY) return;
  const next = { step: text.replace(/\d+/g, ""), at: performance.now() };
  if (next.step === shown.step && next.at - shown.at < REDRAW_MS) return;
  shown = next;
  process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function print(text: string): void {
  progress("");
  process.stdout.write(`${text}\n`);
}

export function printJson(fields: object): void {
  print(JSON.stringify({ version: 1, ...fields }, null, 2));
}
