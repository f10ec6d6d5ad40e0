import { charactersOf, hasOnlyLettersAndSeparators, keyOf } from "./rules.ts";
import { badLine, type Input, quote, readLine } from "./streams.ts";

export const MAX_SECRET = 100;

/** The first line is the secret: up to 100 letters and separators, with at least one letter. */
export async function readSecret(input: Input): Promise<string> {
  const secret = await readNonBlankLine(input);
  if (secret === undefined) throw badLine(input, "the end of the input", "the secret");

  const length = charactersOf(secret).length;
  if (length > MAX_SECRET) throw badLine(input, `${length} characters`, `a secret of at most ${MAX_SECRET}`);

  const hasLetter = keyOf(secret) !== "";
  if (!hasLetter || !hasOnlyLettersAndSeparators(secret)) {
    throw badLine(input, quote(secret), "a secret with a letter, and only letters, spaces, hyphens and apostrophes");
  }
  return secret;
}

/** Each later line is a guess. Returns undefined when the guesses have run out. */
export function readGuess(input: Input): Promise<string | undefined> {
  return readNonBlankLine(input);
}

async function readNonBlankLine(input: Input): Promise<string | undefined> {
  while (true) {
    const line = await readLine(input);
    if (line === undefined) return undefined;
    const text = tidy(line);
    if (text !== "") return text;
  }
}

/** Trims a line, turns each run of spaces and tabs into one space, and joins each accent to its letter (NFC). */
export function tidy(line: string): string {
  const singleSpaced = line.trim().replace(/[ \t]+/g, " ");
  return singleSpaced.normalize("NFC");
}
