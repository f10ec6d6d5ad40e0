// Guards against odd streams: an endless line, another encoding, a slow reader and a closed pipe.
// Nothing here is about the problem. Each program has a copy of this file, so that its folder runs by itself.
import { createInterface, type Interface } from "node:readline";

const MAX_LINE = 10_000;
const NOT_UTF8 = "\ufffd"; // Node puts this character in place of anything that is not UTF-8.

/** A stream that is read line by line. `lineNumber` is that of the line asked for last. */
export type Input = { reader: Interface; lines: AsyncIterator<string>; lineNumber: number };

/** With `hideTyping`, a terminal does not show what is typed, and no arrow key brings it back. */
export function openInput(stream: NodeJS.ReadableStream, hideTyping = false): Input {
  const reader = createInterface({ input: stream, terminal: hideTyping, historySize: 0, crlfDelay: Infinity });
  // Node would wait for ever for the end of an endless line. We end that line here, so that readLine can refuse it.
  let unfinishedLength = 0;
  stream.setEncoding("utf8").on("data", (text: string) => {
    unfinishedLength = /[\r\n]/.test(text) ? 0 : unfinishedLength + text.length;
    if (unfinishedLength > 2 * MAX_LINE) {
      reader.write("\n");
      reader.close();
    }
  });
  return { reader, lines: reader[Symbol.asyncIterator](), lineNumber: 0 };
}

/** Returns the next line, or undefined at the end of the input. */
export async function readLine(input: Input): Promise<string | undefined> {
  const next = await input.lines.next();
  input.lineNumber++;
  if (next.done) return undefined;
  const line = next.value;
  if ([...line].length > MAX_LINE) throw badLine(input, "a very long line", `at most ${MAX_LINE} characters`);
  if (line.includes(NOT_UTF8)) throw badLine(input, "text in another encoding", "UTF-8");
  return line;
}

/** Splits a line at spaces and tabs, and at the invisible \ufeff with which some editors begin a file. */
export function splitWords(line: string): string[] {
  return line.match(/[^ \t\ufeff]+/g) ?? [];
}

export function badLine(input: Input, found: string, expected: string): Error {
  return badInput(`line ${input.lineNumber}`, found, expected);
}

export function badInput(where: string, found: string, expected: string): Error {
  return new Error(`${where}: found ${found}, expected ${expected}`);
}

/** Quotes a text for a message: at most 40 characters, with each invisible one written as a code such as \u{1b}. */
export function quote(text: string): string {
  const shortened = text.replace(/^(.{40}).+/su, "$1…"); // Whatever follows the first 40 characters becomes "…".
  return `"${[...shortened].map(makeVisible).join("")}"`;
}

function makeVisible(character: string): string {
  // In Unicode, C is the category of control characters and Z that of spaces.
  const isInvisible = character !== " " && /[\p{C}\p{Z}]/u.test(character);
  return isInvisible ? `\\u{${character.codePointAt(0)?.toString(16)}}` : character;
}

/** Waits until the text is written, so that a slow reader cannot make the output pile up in memory. */
export function write(stream: NodeJS.WritableStream, text: string): Promise<unknown> {
  return new Promise((resolve) => stream.write(text, resolve));
}

/** Runs a program. An error ends it with one line on stderr and exit status 2. */
export function run(main: () => Promise<void>): void {
  process.stdout.on("error", exitWithError);
  process.stderr.on("error", exitWithError);
  main().catch(exitWithError);
}

function exitWithError(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") process.exit(0); // The pipe was closed, as by `| head -1`, which is no fault of ours.
  console.error(error.message);
  process.exit(2);
}
