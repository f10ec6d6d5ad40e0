import { readRequest } from "../input.ts";
import { decodeLines } from "../lines.ts";
import { worldText } from "../output.ts";
import { seededRandom } from "../random.ts";
import { type Items, rollCell } from "../rules.ts";
import { readChunks, run, write } from "../stdio.ts";

const RIGHT = {
  size: (x: number, y: number): [rows: number, columns: number] => [x, y],
  cell: (draw: () => number, _index: number): Items => rollCell(draw),
  drawing: (text: string): string => text,
};

/** A solution in which a file of `wrong/` replaces one step. Its seed is fixed, and so is its verdict. */
export function solve(mistake: Partial<typeof RIGHT>): void {
  const { size, cell, drawing } = { ...RIGHT, ...mistake };
  run(() => {
    const { rows, columns } = readRequest(process.argv.slice(2), decodeLines(readChunks()));
    const draw = seededRandom(7);
    let index = 0;
    write(drawing(worldText(...size(rows, columns), () => cell(draw, index++))));
  });
}
