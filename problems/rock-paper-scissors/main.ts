import { openScanner, readBonus, readRound } from "./input.ts";
import { formatScore } from "./output.ts";
import { playRound, startMatch } from "./rules.ts";
import { run, write } from "./streams.ts";

async function main(): Promise<void> {
  const scanner = openScanner(process.stdin);
  const bonus1 = await readBonus(scanner, 1);
  const bonus2 = await readBonus(scanner, 2);
  let match = startMatch(bonus1, bonus2);

  let round = await readRound(scanner);
  while (round !== undefined) {
    match = playRound(match, round);
    round = await readRound(scanner);
  }
  process.stdin.destroy(); // Whatever follows the 0 is ignored.

  await write(process.stdout, formatScore(match));
}

run(main);
