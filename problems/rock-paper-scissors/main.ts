import { openInput } from "./cursor.ts";
import { readBonus, readRound } from "./input.ts";
import { drawScore } from "./output.ts";
import { playRound, startMatch } from "./rules.ts";
import { readChunks, run, write } from "./stdio.ts";

run(() => {
  const input = openInput(readChunks());
  let match = startMatch(readBonus(input, 1), readBonus(input, 2));
  for (let round = readRound(input); round; round = readRound(input)) {
    match = playRound(match, round);
  }
  write(drawScore(match));
});
