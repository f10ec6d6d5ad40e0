import { readOptions } from "../input.ts";
import { seededRandom } from "../random.ts";
import { type Items, rollCell } from "../rules.ts";
import { worldText } from "./world.ts";

const RIGHT_STEPS = {
  size: (x: number, y: number): [rows: number, columns: number] => [x, y],
  cell: (random: () => number, _index: number): Items => rollCell(random),
  drawing: (text: string): string => text,
};

/** Solves the problem with the steps of `mistake` in place of the right ones. Each wrong submission calls this. */
export async function solve(mistake: Partial<typeof RIGHT_STEPS>): Promise<void> {
  const { size, cell, drawing } = { ...RIGHT_STEPS, ...mistake };
  const { rows, columns } = await readOptions(process.argv.slice(2), process.stdin);
  const random = seededRandom(7); // A fixed seed gives the same verdict at every run.
  let index = 0;
  process.stdout.write(drawing(worldText(...size(rows, columns), () => cell(random, index++))));
}
