import { codeOf, Items } from "./rules.ts";

const NAMES: [Items, string][] = [
  [Items.Food, "Comida"],
  [Items.Weapon, "Armas"],
  [Items.Enemy, "Inimigo"],
  [Items.Trap, "Armadilha"],
];
const BLOCK_BYTES = 1 << 16;

export type CellListener = (row: number, column: number, items: Items) => void;

/**
 * The drawing, in blocks of whole rows. The same memory is used for every block, so a caller that keeps one must copy
 * it. `onItems` hears of each cell that holds something.
 */
export function* drawWorld(
  rows: number,
  columns: number,
  roll: () => Items,
  onItems?: CellListener,
): Generator<Buffer> {
  const border = Buffer.from(drawBorder(columns));
  const width = 2 * columns + 2;
  const rowsPerBlock = Math.ceil(BLOCK_BYTES / width);
  const block = Buffer.alloc(rowsPerBlock * width, `${"|".repeat(width - 1)}\n`);

  function fillRow(row: number, offset: number): void {
    for (let column = 0; column < columns; column++) {
      const items = roll();
      block[offset + 2 * column + 1] = codeOf(items);
      if (onItems && items !== Items.None) onItems(row, column, items);
    }
  }

  yield border;
  for (let first = 0; first < rows; first += rowsPerBlock) {
    const count = Math.min(rowsPerBlock, rows - first);
    for (let i = 0; i < count; i++) fillRow(first + i, i * width);
    yield block.subarray(0, count * width);
  }
  yield border;
}

export function drawBorder(columns: number): string {
  return ` ${"— ".repeat(columns)}\n`;
}

export function describeCell(row: number, column: number, items: Items): string {
  const names = NAMES.filter(([flag]) => items & flag).map(([, name]) => name);
  return `(${row},${column}) contem '${names.join(", ")}', caráter ${String.fromCharCode(codeOf(items))}\n`;
}

/** The whole drawing as one text, for worlds that fit in memory. */
export function worldText(rows: number, columns: number, roll: () => Items): string {
  return Array.from(drawWorld(rows, columns, roll), (block) => block.toString()).join("");
}
