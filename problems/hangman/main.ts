import { readGuess, readSecret } from "./input.ts";
import { drawBoard, formatClosingLine, formatMessage } from "./output.ts";
import { guess, startGame, statusOf } from "./rules.ts";
import { openInput, run, write } from "./streams.ts";

const ALLOWED_ERRORS = 6;
const atTerminal = process.stdin.isTTY === true;

async function main(): Promise<void> {
  const input = openInput(process.stdin, atTerminal);
  prompt("Palavra secreta (não aparece ao digitar): ");
  const secret = await readSecret(input);
  if (atTerminal) {
    process.stdin.setRawMode(false); // From here on, the terminal shows what is typed.
    process.on("SIGINT", () => input.reader.close()); // Ctrl+C ends the input, which interrupts the game.
  }
  prompt("\n");

  let game = startGame(secret, ALLOWED_ERRORS);
  await write(process.stdout, drawBoard(game));
  while (statusOf(game) === "playing") {
    prompt("Palpite: ");
    const text = await readGuess(input);
    if (text === undefined) {
      prompt("\n");
      break;
    }
    const turn = guess(game, text);
    game = turn.game;
    await write(process.stdout, formatMessage(turn.result, turn.key) + drawBoard(game));
  }
  await write(process.stdout, formatClosingLine(statusOf(game), secret));
  process.stdin.destroy(); // Lines after a win or a loss are not read.
}

function prompt(text: string): void {
  if (atTerminal) process.stderr.write(text);
}

run(main);
