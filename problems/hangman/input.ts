import { charactersOf, hasOnlyLettersAndSeparators, lettersOf } from "./rules.ts";
import { badInput, quote } from "./text.ts";

export const MAX_SECRET = 100;

/** The secret and then the guesses, tidied. No line is read before it is asked for. */
export async function* readEntries(lines: Iterable<string> | AsyncIterable<string>): AsyncGenerator<string> {
  let number = 0;
  let hasSecret = false;
  for await (const line of lines) {
    number++;
    const text = tidy(line);
    if (text === "") continue;
    if (!hasSecret) checkSecret(text, `line ${number}`);
    hasSecret = true;
    yield text;
  }
  if (!hasSecret) throw badInput(`line ${number + 1}`, "the end of the input", "the secret");
}

export function tidy(line: string): string {
  return line
    .replace(/[ \t]+/g, " ")
    .trim()
    .normalize("NFC");
}

function checkSecret(secret: string, place: string): void {
  const length = charactersOf(secret).length;
  if (length > MAX_SECRET) throw badInput(place, `${length} characters`, `a secret of at most ${MAX_SECRET}`);
  if (hasOnlyLettersAndSeparators(secret) && lettersOf(secret).length > 0) return;
  throw badInput(place, quote(secret), "a secret with a letter, and only letters, spaces, hyphens and apostrophes");
}
