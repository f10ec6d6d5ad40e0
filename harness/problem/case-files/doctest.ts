// Python's doctest text. Examples that no blank line separates are one case.
import { TRACEBACK } from "../../language/calls/records.ts";
import { UserError } from "../../system/errors.ts";
import type { CaseFile, WrittenCase } from "./case-files.ts";

interface Example {
  source: string;
  shown: string[];
}

const PROMPT = /^(?<indent>[ \t]*)>>>/;
/** A blank line ends a case, and so does the end of the docstring or of the Markdown block that it was copied from. */
const CASE_END = /^\s*("""|'''|```)?\s*$/;
const PREPARATION = /^(#|@|(import|from|def|class)\s|[\p{L}\d_, ]+=(?!=))/u;

/**
 * Each case runs alone. So examples that only import, define or assign, and show nothing, are no case: they are put
 * before each later one.
 */
export function readDoctest(text: string, file: string): CaseFile {
  const cases: WrittenCase[] = [];
  let preparation = "";
  for (const paragraph of readParagraphs(text, file)) {
    const examples = paragraph.filter(({ source }) => !isSkipped(source, file));
    const input = examples.map(({ source }) => source).join("");
    const answer = examples.flatMap(({ shown }) => withoutStack(shown).map((line) => `${line}\n`)).join("");
    if (answer === "" && examples.every(({ source }) => PREPARATION.test(source))) preparation += input;
    else cases.push({ input: preparation + input, answer });
  }
  return { cases, settings: { calls: "printed" } };
}

function readParagraphs(text: string, file: string): Example[][] {
  const paragraphs: Example[][] = [];
  let example: Example | undefined;
  let indent = "";
  for (const [index, whole] of text.split("\n").entries()) {
    const prompt = PROMPT.exec(whole);
    if (prompt) {
      if (!example) paragraphs.push([]);
      indent = prompt.groups?.indent ?? "";
      example = { source: "", shown: [] };
      paragraphs.at(-1)?.push(example);
    }
    if (CASE_END.test(whole)) example = undefined;
    if (!example) continue;
    const place = `${file}, line ${index + 1}`;
    if (!whole.startsWith(indent)) throw new UserError(`${place}: expected at least the indentation of its >>>`);
    const line = whole.slice(indent.length);
    const isSource = prompt || (example.shown.length === 0 && /^\.\.\.( |$)/.test(line));
    if (isSource && line.charAt(3).trim()) throw new UserError(`${place}: expected a space after >>>`);
    if (isSource) example.source += `${prompt ? line.slice(4).trimStart() : line.slice(4)}\n`;
    else example.shown.push(line.trim() === "<BLANKLINE>" ? "" : line);
  }
  return paragraphs;
}

/** Any other directive would change what is right, so it is refused. */
function isSkipped(source: string, file: string): boolean {
  const directives: string[] = /#\s*doctest:([^\n'"]*)$/m.exec(source)?.[1]?.match(/\+\w+/g) ?? [];
  if (directives.includes("+SKIP")) return true;
  if (directives.length === 0) return source.trim() === "";
  throw new UserError(`${file} uses the directive ${directives[0]}, and only +SKIP is supported`);
}

/** Of an expected error only its own lines count, without the module of its class. */
function withoutStack(shown: string[]): string[] {
  const start = shown.findIndex((line, index) => index > 0 && /^[\p{L}_]/u.test(line));
  if (shown[0]?.trimEnd() !== TRACEBACK || start < 0) return shown;
  const [error = "", ...rest] = shown.slice(start);
  return [TRACEBACK, error.replace(/^[^\s:]*\./, ""), ...rest];
}
