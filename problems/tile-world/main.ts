import { isatty } from "node:tty";
import { readRequest } from "./input.ts";
import { decodeLines } from "./lines.ts";
import { type CellListener, describeCell, drawWorld } from "./output.ts";
import { MAX_SEED, seededRandom } from "./random.ts";
import { rollCell } from "./rules.ts";
import { readChunks, run, write } from "./stdio.ts";

run(() => {
  const { rows, columns, seed, debug } = readRequest(process.argv.slice(2), decodeLines(readChunks()), isatty(0));
  const draw = seededRandom(seed ?? Math.floor(Math.random() * (MAX_SEED + 1)));
  const report: CellListener = (row, column, items) => write(describeCell(row, column, items), 2);
  for (const block of drawWorld(rows, columns, () => rollCell(draw), debug ? report : undefined)) write(block);
});
