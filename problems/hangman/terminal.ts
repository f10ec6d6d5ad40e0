import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { isatty } from "node:tty";
import { decodeLines } from "./lines.ts";
import { readChunks, write } from "./stdio.ts";

export function playerLines(): Iterable<string> | AsyncIterable<string> {
  return isatty(0) ? typedLines() : decodeLines(readChunks());
}

/** Prompts on stderr, and echoes nothing until the secret has been typed. */
async function* typedLines(): AsyncGenerator<string> {
  let echo = false;
  const output = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      if (echo) write(chunk, 2);
      done();
    },
  });
  // Without history, the up arrow cannot bring the secret back.
  const terminal = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  let open = true;
  terminal.on("close", () => {
    open = false;
  });
  terminal.setPrompt("Palpite: ");
  write("Palavra secreta (não aparece ao digitar): ", 2);
  try {
    for await (const line of terminal) {
      if (!echo && line.trim() === "") continue;
      if (!echo) write("\n", 2);
      echo = true;
      yield line;
      if (open) terminal.prompt();
    }
    write("\n", 2);
  } finally {
    terminal.close();
  }
}
