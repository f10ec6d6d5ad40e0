import { characterOf, Items } from "./rules.ts";

/** The items' names, in the order of their flags: 1, 2, 4 and 8. */
const NAMES = ["Comida", "Armas", "Inimigo", "Armadilha"];

export function drawBorder(columns: number): string {
  return ` ${"— ".repeat(columns)}\n`;
}

export function drawRow(cells: Items[]): string {
  return `|${cells.map(characterOf).join("|")}|\n`;
}

/** The text of `--debug` for one row: a line for each cell that holds something. */
export function describeRow(row: number, cells: Items[]): string {
  let text = "";
  for (const [column, items] of cells.entries()) {
    const names = NAMES.filter((_, index) => items & (2 ** index)).join(", ");
    if (items !== Items.None) text += `(${row},${column}) contem '${names}', caráter ${characterOf(items)}\n`;
  }
  return text;
}
