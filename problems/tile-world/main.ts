import { readOptions } from "./input.ts";
import { describeRow, drawBorder, drawRow } from "./output.ts";
import { seededRandom } from "./random.ts";
import { rollCell } from "./rules.ts";
import { run, write } from "./streams.ts";

async function main(): Promise<void> {
  const { rows, columns, seed, debug } = await readOptions(process.argv.slice(2), process.stdin, process.stdin.isTTY);
  const random = seed === undefined ? Math.random : seededRandom(seed);
  await write(process.stdout, drawBorder(columns));
  for (let row = 0; row < rows; row++) {
    const cells = Array.from({ length: columns }, () => rollCell(random));
    await write(process.stdout, drawRow(cells));
    if (debug) await write(process.stderr, describeRow(row, cells));
  }
  await write(process.stdout, drawBorder(columns));
}

run(main);
