import type { Message } from "../message/message.ts";
import type { Aspect, OutputHint } from "../message/output-hint.ts";
import { composed } from "../text/names.ts";

/** Longer outputs get no guess at the cause. */
const MAX_HINTED_LENGTH = 1 << 20;

const withoutAccents = (text: string): string => composed(text).normalize("NFD").replace(/\p{M}/gu, "");
const lowerCase = (text: string): string => text.toLowerCase();
const withoutSpacing = (text: string): string => text.replace(/[\s\p{Cf}]/gu, "");

/** Characters that an output should not have. `decodeOutput` has turned each byte that is not UTF-8 into a lone surrogate. */
const STRAY_CHARACTERS: [OutputHint, RegExp][] = [
  ["prints-eof", /^[^\udc80-\udcff]*\udcff[^\udc80-\udcfe]*$/u],
  ["not-utf8", /[\udc80-\udcff]/u],
  ["terminal-escapes", /\p{Cc}(?<!\s)\[[\d;]*[A-Za-z]/u],
  ["control-character", /(?!\s)\p{Cc}/u],
];

/** Each function removes one aspect from a text. The first that makes the answer and the output equal gives the hint. */
const ASPECTS: [aspect: Aspect, ignore: (text: string) => string][] = [
  ["line-ends", (text) => text.replaceAll("\r", "").replace(/\n$/, "")],
  ["composition", composed],
  ["case", lowerCase],
  ["accents", withoutAccents],
  ["spacing", withoutSpacing],
  ["letters", (text) => lowerCase(withoutAccents(text))],
  ["form", (text) => lowerCase(withoutAccents(withoutSpacing(text)))],
  ["separator", (text) => text.replace(/(?<=\d),(?=\d)/g, ".")],
];

/** A hint for an output that is nearly right. The hint quotes neither text, so it may be shown for a hidden case. */
export function likelyCause(expected: string, actual: string): Message | undefined {
  if (actual.length > MAX_HINTED_LENGTH || expected.length > MAX_HINTED_LENGTH) return undefined;
  if (actual === "") return { code: "no-output" };
  const stray = STRAY_CHARACTERS.find(([, pattern]) => pattern.test(actual) && !pattern.test(expected));
  if (stray) return { code: stray[0] };
  if (expected === `${actual}\n`) return { code: "no-final-newline" };
  if (actual.startsWith(expected) && /^\n+$/.test(actual.slice(expected.length)))
    return { code: "extra-final-newline" };
  if (actual.replace(/(?<! ) +$/gm, "") === expected) return { code: "trailing-space" };
  const differing = ASPECTS.find(([, ignore]) => ignore(expected) === ignore(actual));
  if (differing && !hasMovedDigit(expected, actual)) return { code: "differs-only", aspect: differing[0] };
  if (isAnswerWithPrompts(expected, actual)) return { code: "extra-text" };
  return hasWrappedNumber(expected, actual) ? { code: "wrapped-number" } : undefined;
}

/** "12 3" for "1 23" has other numbers. "123" for "1 23" may only lack a space, and "1 2 3" may have one too many. */
function hasMovedDigit(expected: string, actual: string): boolean {
  const endsOfNumbers = (text: string): Set<number> => {
    const ends = [0];
    for (const [number] of text.matchAll(/\d+/g)) ends.push((ends.at(-1) ?? 0) + number.length);
    return new Set(ends);
  };
  const [wanted, given] = [endsOfNumbers(expected), endsOfNumbers(actual)];
  return [...wanted].some((end) => !given.has(end)) && [...given].some((end) => !wanted.has(end));
}

/** Whether a number too large for 32 or 64 bits was printed wrapped around, or as the largest number that fits. */
function hasWrappedNumber(expected: string, actual: string): boolean {
  const [wanted = [], given = []] = [expected, actual].map((text) => text.match(/-?\d{1,40}/g) ?? []);
  return wanted.some((number, at) => {
    if (number.length < 10) return false;
    const right = BigInt(number);
    const found = BigInt(given[at] ?? number);
    const isWrapped = (bits: number): boolean => {
      const wrapped = BigInt.asIntN(bits, right);
      const largest = 2n ** BigInt(bits - 1) - 1n;
      // A multiple of 2^32 wraps to zero, but any mistake may print a zero, so zero proves nothing.
      return wrapped !== right && found !== 0n && found !== right && (found === wrapped || found === largest);
    };
    return isWrapped(32) || isWrapped(64);
  });
}

/** Whether the output is the answer's lines in order, with nothing before or between them but prompts. */
function isAnswerWithPrompts(expected: string, actual: string): boolean {
  const isPrompt = (text: string): boolean => /[:?>=]$/.test(text.trimEnd());
  const isRequest = (text: string): boolean =>
    /^\s*(digit[ea]|informe|in[st](ira|roduza)|entre|enter|type)\b/i.test(text);
  const wanted = expected.split("\n");
  let found = 0;
  for (const line of actual.split("\n")) {
    const next = wanted[found];
    const prefix = next !== undefined && line.endsWith(next) ? line.slice(0, line.length - next.length) : undefined;
    if (prefix !== undefined && (prefix === "" || isPrompt(prefix) || (isRequest(prefix) && prefix.endsWith(" "))))
      found++;
    else if (line !== "" && !isPrompt(line) && !isRequest(line)) return false;
  }
  return found === wanted.length;
}
