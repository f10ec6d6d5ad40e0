import { nameOfInvisible, shorten, visible } from "../text/visible.ts";
import type { Difference, Marked } from "./result.ts";

/** Offsets into the two normalised texts. */
export interface Mismatch {
  expectedAt: number;
  actualAt: number;
}

const [LEFT, RIGHT, LINES_BEFORE] = [40, 60, 2];
/** Longer outputs get no guess at the cause. */
const MAX_HINTED = 1 << 20;

const withoutAccents = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "");
const lowerCase = (text: string): string => text.toLowerCase();
const withoutSpacing = (text: string): string => text.replace(/[\s\p{Cf}]/gu, "");

/** Each names what it ignores. The first that makes two texts equal is the likely cause. */
const BLIND_SPOTS: [what: string, ignore: (text: string) => string][] = [
  ["line ends (LF and CRLF, or the last one)", (text) => text.replaceAll("\r", "").replace(/\n$/, "")],
  ["how accents are composed (NFC and NFD)", (text) => text.normalize("NFC")],
  ["letter case", lowerCase],
  ["accents", withoutAccents],
  ["spacing: spaces, tabs, line breaks or invisible characters", withoutSpacing],
  ["letter case and accents", (text) => lowerCase(withoutAccents(text))],
  ["letter case, accents or spacing", (text) => lowerCase(withoutAccents(withoutSpacing(text)))],
  ["the decimal separator (comma and point)", (text) => text.replace(/(?<=\d),(?=\d)/g, ".")],
];

export function describeDifference(
  expected: string,
  actual: string,
  mismatch: Mismatch,
): { message: string; difference: Difference } {
  const { expectedAt, actualAt } = mismatch;
  // Where one text ends and the other goes on with a new line, that line is the one to show.
  const breaksAlone = (text: string, at: number, other: string, otherAt: number): boolean =>
    text[at] === "\n" && at + 1 < text.length && otherAt === other.length && otherAt > 0;
  const nextLine =
    breaksAlone(expected, expectedAt, actual, actualAt) || breaksAlone(actual, actualAt, expected, expectedAt);
  const mark = (text: string, at: number): Marked | null => {
    if (nextLine) return at < text.length ? markLine(text, at + 1) : null;
    return at === text.length && (at === 0 || text[at - 1] === "\n") ? null : markLine(text, at);
  };
  const above = actual.slice(0, actualAt) + (nextLine ? "\n" : "");
  const start = above.lastIndexOf("\n") + 1;
  const lastLines = above.slice(Math.max(0, start - 4096), start).split("\n");
  const difference: Difference = {
    line: occurrences(above, /\n/g) + 1,
    column: above.length - start - occurrences(above.slice(start), /[\ud800-\udbff]/g) + 1,
    before: lastLines.slice(-1 - LINES_BEFORE, -1).map((line) => visible(shorten(line, LEFT + RIGHT))),
    expected: mark(expected, expectedAt),
    actual: mark(actual, actualAt),
  };
  const place = `line ${difference.line}, column ${difference.column}`;
  const quote = (line: Marked | null): string => (line ? `"${line.join("")}"` : "the end of the output");
  const unseen = nextLine ? "" : invisibleAt(expected, actual, mismatch);
  const found = actual === "" ? "no output at all" : quote(difference.actual);
  return { message: `${place}: expected ${quote(difference.expected)}, found ${found}${unseen}`, difference };
}

/** A hint for an output that is nearly right. It quotes neither text. */
export function likelyCause(expected: string, actual: string): string | undefined {
  if (actual.length > MAX_HINTED || expected.length > MAX_HINTED) return undefined;
  if (actual === "") return "The program printed nothing. The answer goes to standard output.";
  if (/[\udc80-\udcff]/u.test(actual)) return "The output is not valid UTF-8.";
  if (actual.includes("\x1b[")) return "The output has terminal escapes. Do not colour it or clear the screen.";
  const spot = BLIND_SPOTS.find(([, ignore]) => ignore(expected) === ignore(actual));
  if (spot) return `The output differs from the answer only in ${spot[0]}.`;
  if (!isAnswerWithPrompts(expected, actual)) return undefined;
  return 'The answer is there, but with extra text such as a prompt or a label. Use input(), not input("Digite: ").';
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
    const lead = next !== undefined && line.endsWith(next) ? line.slice(0, line.length - next.length) : undefined;
    if (lead !== undefined && (lead === "" || isPrompt(lead) || (isRequest(lead) && lead.endsWith(" ")))) found++;
    else if (line !== "" && !isPrompt(line) && !isRequest(line)) return false;
  }
  return found === wanted.length;
}

function markLine(text: string, at: number): Marked {
  const left = text.slice(Math.max(0, at - LEFT - 1), at).replace(/^.*\n/s, "");
  const right = text.slice(at, at + RIGHT + 1).replace(/\n.*/s, "");
  return [visible(left.length > LEFT ? `…${left.slice(1)}` : left), visible(shorten(right, RIGHT))];
}

/** Names the characters at the difference when one of them cannot be seen. A space against a letter can. */
function invisibleAt(expected: string, actual: string, { expectedAt, actualAt }: Mismatch): string {
  const [wanted = "", found = ""] = [
    Array.from(expected.slice(expectedAt, expectedAt + 2))[0],
    Array.from(actual.slice(actualAt, actualAt + 2))[0],
  ];
  const isPlain = (character: string): boolean => /^[ \n]?$/.test(character);
  const isUnseen = (character: string): boolean => !isPlain(character) && nameOfInvisible(character) !== undefined;
  if (!isUnseen(wanted) && !isUnseen(found) && !(isPlain(wanted) && isPlain(found))) return "";
  const name = (character: string): string =>
    character ? (nameOfInvisible(character) ?? `"${character}"`) : "nothing";
  return `; there the answer has ${name(wanted)} and the output has ${name(found)}`;
}

function occurrences(text: string, pattern: RegExp): number {
  let total = 0;
  while (pattern.test(text)) total++;
  return total;
}
