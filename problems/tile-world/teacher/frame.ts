import { drawBorder } from "../output.ts";
import { characterOf, Items } from "../rules.ts";
import {
  HINTS,
  type Rejection,
  wrongBorder,
  wrongCharacter,
  wrongDashes,
  wrongHeight,
  wrongLength,
} from "./messages.ts";

export interface World {
  rows: number;
  columns: number;
  /** The items of each cell, row by row. */
  cells: Uint8Array;
}

/** Parses a program's drawing, or says where it breaks the format. Spaces at the end of a line do not count. */
export function readWorld(rows: number, columns: number, output: string): World | Rejection {
  const lines = output.split("\n").map(withoutTrailingSpaces);
  while (lines.at(-1) === "") lines.pop();
  if (lines.length !== rows + 2) {
    return { message: wrongHeight(lines.length, rows), hint: HINTS.size };
  }

  const border = drawBorder(columns).trimEnd();
  for (const index of [0, rows + 1]) {
    const line = lines[index] ?? "";
    if (line === border) continue;
    const message = /^( —)+$/.test(line)
      ? wrongDashes(index + 1, line.length / 2, columns)
      : wrongBorder(index + 1, line, border);
    return { message, hint: HINTS.border };
  }

  const cells = new Uint8Array(rows * columns);
  for (const [row, line] of lines.slice(1, -1).entries()) {
    if (line.length !== 2 * columns + 1) {
      return { message: wrongLength(row + 2, line.length, 2 * columns + 1), hint: HINTS.row };
    }
    for (let position = 0; position < line.length; position++) {
      const items = itemsOf(line.charCodeAt(position));
      const isWall = position % 2 === 0;
      if (isWall ? line[position] !== "|" : items === undefined) {
        const message = wrongCharacter(row + 2, position + 1, line.charAt(position), isWall);
        return { message, hint: isWall ? HINTS.row : HINTS.cell };
      }
      if (items) cells[row * columns + Math.floor(position / 2)] = items;
    }
  }
  return { rows, columns, cells };
}

/** Returns the items that a character code stands for, or undefined if no cell is drawn with that character. */
export function itemsOf(code: number): Items | undefined {
  const items = code - characterOf(Items.None).charCodeAt(0);
  return items >= Items.None && items <= (Items.Food | Items.Weapon | Items.Enemy | Items.Trap) ? items : undefined;
}

function withoutTrailingSpaces(line: string): string {
  let end = line.length;
  while (line[end - 1] === " ") end--;
  return line.slice(0, end);
}
