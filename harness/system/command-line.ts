import { visible } from "../text/visible.ts";
import { UserError } from "./errors.ts";
import { WINDOWS } from "./paths.ts";

/** A quote counts only around a whole word or a value after `=`, so `d'água` needs no escape. */
const WORD = /([^\s"'=]*=)?(["'])(.*?)\2(?=[ \t\n]|$)|[^ \t\n]+/gs;

/**
 * Splits at white space, keeping quoted words whole. Nothing else is special: this is not a shell. `location` names the
 * text in an error.
 */
export function splitWords(text: string, location: string): string[] {
  if (text.includes("\0")) throw new UserError(`${location} holds a NUL character`);
  return Array.from(text.matchAll(WORD), ([word, name = "", quote, quoted]) => {
    if (quote) return name + quoted;
    if (/^["']/.test(word)) throw new UserError(`${location} has a quote that is never closed: ${word}`);
    return word;
  });
}

/** The text that `splitWords` turns into these words. */
export function joinWords(words: string[]): string {
  const quoted = (word: string): string => (/"\s/.test(word) ? `'${word}'` : `"${word}"`);
  return words.map((word) => (/^[^\s"']+$/.test(word) ? word : quoted(word))).join(" ");
}

/** A command that is safe to show at a terminal and to paste into a shell. */
export function shellCommand(words: string[]): string {
  return words.map(WINDOWS ? windowsWord : shellWord).join(" ");
}

function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  if (visible(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${Buffer.from(word).toString("hex").replace(/../g, "\\x$&")}'`;
}

/**
 * Quotes a word for both cmd.exe and PowerShell. No quoting keeps both from expanding % or $, so those are shown as
 * "?".
 */
function windowsWord(word: string): string {
  if (/^[\p{L}\p{N}_+=:./\\-]+$/u.test(word)) return word;
  return `"${visible(word)
    .replace(/[%$`“”„]/g, "?")
    .replaceAll('"', '""')
    .replace(/\\+$/, "$&$&")}"`;
}
