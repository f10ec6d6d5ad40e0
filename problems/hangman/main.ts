import { readEntries } from "./input.ts";
import { drawBoard, drawEnding, drawMessage } from "./output.ts";
import { guess, startGame, statusOf } from "./rules.ts";
import { run, write } from "./stdio.ts";
import { playerLines } from "./terminal.ts";

const ALLOWED_ERRORS = 6;

run(async () => {
  const entries = readEntries(playerLines());
  let game = startGame((await entries.next()).value, ALLOWED_ERRORS);
  write(drawBoard(game));
  for await (const text of entries) {
    const turn = guess(game, text);
    game = turn.game;
    write(drawMessage(turn.result, turn.key) + drawBoard(game));
    if (statusOf(game) !== "playing") break;
  }
  write(drawEnding(statusOf(game), game.secret));
});
